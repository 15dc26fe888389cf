#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lab/log/decorations.h"
#include "tools/lab/log/log_builder.h"

namespace tenure::lab {

// Reads -Xlog's lines, of JDK 9 and later. Any decorator may be missing, so a line is known by its message. Tags and
// levels, where there are any, only rule lines out.
class UnifiedReader {
 public:
  explicit UnifiedReader(LogBuilder& builder) : builder_(builder) {}

  bool read(std::string_view line);  // False if the line is not of this dialect.
  void finish();

  // The n of "GC(n)".
  std::optional<double> first_id() const { return first_id_; }
  std::optional<double> highest_id() const { return highest_id_; }

 private:
  struct OpenPause {
    double id;
    size_t pauses_before;
  };
  struct OpenCycle {
    double start_ms;
    std::string cause;
  };

  bool read_message(const DecoratedLine& line);
  bool read_about_collection(const DecoratedLine& line, Cursor message);
  bool read_about_vm(const DecoratedLine& line);
  bool read_safepoint(std::string_view message);
  bool read_pause(std::string_view text, std::string_view generation, std::string_view tags);
  bool read_concurrent_phase(std::string_view text, std::string_view generation, std::string_view tags);
  bool read_cycle(std::string_view text);
  bool read_detail(std::string_view text);
  size_t count_pauses_inside(const Event& outer);

  LogBuilder& builder_;
  int decorations_ = 0;  // How many the log's lines have.
  bool has_cycles_ = false;
  bool has_summary_lines_ = false;  // Those tagged "gc" alone.
  std::optional<double> first_id_;
  std::optional<double> highest_id_;
  double id_ = 0;
  double last_pause_id_ = 0;

  // What earlier lines said about events that have yet to end.
  std::vector<OpenPause> open_pauses_;
  std::map<double, OpenCycle> open_cycles_;
  std::optional<SizeChange> young_change_;
  std::optional<double> old_growth_;
  std::string safepoint_operation_;
  double region_bytes_ = 0;
};

}  // namespace tenure::lab
