#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tenure::lab {

struct Label {
  std::string kind;   // "Young", "Remark"
  std::string cause;  // "Allocation Failure", or nothing.

  bool collects_young() const { return kind == "Young" || kind == "Mixed"; }
  bool collects_everything() const { return kind == "Full" || kind == "Degenerated GC"; }
};

struct Event {
  double start_ms;  // Since the log began. Meaningless in a log without times.
  double ms;
  uint32_t label;  // An index into GcLog::labels.

  double end_ms() const { return start_ms + ms; }
};

struct HeapPoint {
  double time_ms;
  double used_bytes;
};

struct UnreadLine {
  std::string place;  // "gc.log:12"
  std::string text;
};

// What one run's log says, whichever dialect it was in. Events and points are in order of time.
struct GcLog {
  std::string collector;           // Empty if the log gives no hint.
  std::optional<double> span_ms;   // Missing if the log has no times.
  bool has_virtual_times = false;  // From tenure with -XX:Seed.

  std::vector<Label> labels;
  std::vector<Event> pauses;         // These never overlap.
  std::vector<Event> nested_pauses;  // Already counted in the pauses around them.
  std::vector<Event> concurrent_phases;
  std::vector<Event> allocation_stalls;
  std::vector<Event> relocation_stalls;
  std::vector<Event> safepoints;
  double paced_ms = 0;  // Waits that tenure's ZGC logs only as a sum.

  // What may have happened, though the log was not asked to say so.
  bool hides_pauses = false;
  bool hides_concurrent_phases = false;
  bool hides_stalls = false;

  std::vector<HeapPoint> heap;
  std::optional<double> capacity_bytes;  // The largest that the heap became.
  std::optional<double> allocated_bytes;
  std::optional<double> promoted_bytes;
  std::optional<double> gc_cpu_ms;

  size_t unread_count = 0;  // Lines that are about collections, and that were not understood.
  std::vector<UnreadLine> first_unread;
  std::vector<std::string> notes;  // What a reader of the figures should know.
};

}  // namespace tenure::lab
