#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "tools/lab/log/log_builder.h"

namespace tenure::lab {

// Reads -XX:+PrintGC and PrintGCDetails, of JDK 8. A record is a tree of brackets that may span lines, and that a
// concurrent thread's record may interrupt:
//
//   0.077: [GC (Allocation Failure) 0.077: [ParNew: 7422K->7424K(7424K), 0.002 secs]0.080: [CMS0.082:
//   [CMS-concurrent-mark: 0.004/0.021 secs] (concurrent mode failure): 21868K->14436K(24576K), 0.012 secs]
//   29290K->14436K(32000K), 0.015 secs]
//
// Each bracket is read when it closes, from its own text without that of the brackets inside it.
class Jdk8Reader {
 public:
  explicit Jdk8Reader(LogBuilder& builder) : builder_(builder) {}

  void read(std::string_view line);
  void finish();

 private:
  struct Bracket {
    std::string text;
    bool is_pause = false;
    double start_ms = 0;
  };

  // What the brackets inside the open pause have said.
  struct Parts {
    std::optional<SizeChange> young;
    bool collected_old = false;
    std::string_view failure;
  };

  void read_outside(std::string_view text);
  void read_stamp(std::string_view text_before);
  void open(std::string_view text_before, std::string_view text_after);
  void close();
  void close_pause(std::string_view text, double start_ms);
  void close_concurrent_phase(std::string_view text);
  void close_g1_sizes(std::string_view text);
  void add_sizes(const Event& pause, const SizeChange& heap, const std::optional<SizeChange>& young);
  void abandon_record();

  LogBuilder& builder_;
  std::array<Bracket, 8> brackets_;
  size_t depth_ = 0;
  size_t record_line_number_ = 0;
  Parts parts_;
  std::string phrase_;
  bool awaits_g1_sizes_ = false;
  bool is_continuation_ = false;  // The next heading is that of a rotated file, not of a new VM.
};

}  // namespace tenure::lab
