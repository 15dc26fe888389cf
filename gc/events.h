#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// What collectors tell the world. Logs, explanations and recordings are all Listeners, so no algorithm formats text.
// Names are spelled as in HotSpot's logs, and are string literals unless a comment says otherwise. Sizes are in bytes.

namespace tenure::gc {

using CollectionId = uint32_t;  // The n in "GC(n)".

struct SpaceSnapshot {
  std::string_view name;  // "eden", "from", "to"; "the" for a generation's only space.
  size_t used = 0, capacity = 0;
  uintptr_t begin = 0, top = 0, end = 0;
};

struct GenerationSnapshot {
  std::string_view name;   // "DefNew", "Tenured"
  std::string_view title;  // "def new generation", "tenured generation"
  size_t used = 0, capacity = 0;
  uintptr_t begin = 0, committed_end = 0, reserved_end = 0;
  std::vector<SpaceSnapshot> spaces;
};

struct HeapSnapshot {
  size_t used = 0, capacity = 0;
  std::vector<GenerationSnapshot> generations;  // Youngest first.
};

struct InitEvent {
  std::string_view collector;  // "Serial"
  int total_processors = 0, available_processors = 0;
  size_t physical_memory = 0;
  bool compressed_references = false;
  size_t min_capacity = 0, initial_capacity = 0, max_capacity = 0;
  uintptr_t heap_address = 0;
  int parallel_workers = 0, concurrent_workers = 0;                         // 0 for a collector that has none.
  size_t soft_max_capacity = 0, region_bytes = 0, medium_region_bytes = 0;  // Likewise.
  bool generational = true;
};

struct CpuTimes {
  int64_t user_nanos = 0, system_nanos = 0, real_nanos = 0;
};

// Pauses never nest.
struct PauseStart {
  CollectionId id = 0;
  std::string_view kind;   // After "Pause ": "Young", "Full", "Remark".
  std::string_view cause;  // "Allocation Failure", "System.gc()", or empty.
  HeapSnapshot before;
};
struct PauseEnd : PauseStart {
  HeapSnapshot after;
  int64_t nanos = 0;
  CpuTimes cpu;
};

struct PhaseStart {
  enum class Kind : uint8_t {
    kMajor,       // A step of a pause that HotSpot logs at info level: "Phase 1: Mark live objects".
    kMinor,       // A smaller one, for debug level: "Scan dirty cards".
    kConcurrent,  // Runs beside the program: "Concurrent Mark".
  };
  CollectionId id = 0;
  std::string_view name;
  Kind kind = Kind::kMajor;
};
struct PhaseEnd : PhaseStart {
  int64_t nanos = 0;
  CpuTimes cpu;  // Only for kConcurrent.
};

// After each young collection that succeeds.
struct TenuringEvent {
  CollectionId id = 0;
  size_t desired_survivor_bytes = 0;
  uint32_t threshold = 0, max_threshold = 0;  // `threshold` is the new one.
  std::array<size_t, 16> bytes_by_age{};      // In the survivor space. Age 0 is always empty.
  size_t promoted_bytes = 0;
};

struct ReferenceEvent {
  struct Counts {
    size_t discovered = 0;  // Met while tracing, before their referents were known to be live.
    size_t enqueued = 0;    // Of those, the ones whose referents were dead.
  };
  CollectionId id = 0;
  Counts soft, weak, final, phantom;
  int64_t nanos = 0;
};

// A collector's plan did not work out, and it falls back on a slower one.
struct FailureEvent {
  enum class Kind : uint8_t { kPromotion, kConcurrentMode, kEvacuation };
  CollectionId id = 0;
  Kind kind = Kind::kPromotion;
  size_t bytes = 0;  // The first request that could not be met.
};

struct ResizeEvent {
  CollectionId id = 0;
  std::string_view generation;
  size_t old_capacity = 0, new_capacity = 0;
};

// A thread waited for a concurrent collector to free memory.
struct StallEvent {
  std::string_view thread;  // Good only during the call.
  int64_t nanos = 0;
};

struct OutOfMemoryEvent {
  size_t requested_bytes = 0;
  std::string_view reason;
};

struct SafepointEvent {
  std::string_view name;  // "GenCollectForAllocation". Good only during the call.
  int64_t since_last_nanos = 0, reaching_nanos = 0, at_safepoint_nanos = 0;
};

// Events of one collector, defined in its own folder.
struct SizePolicyEvent;  // gc/parallel/events.h
struct FreeListEvent;    // gc/parts/free_list_event.h
struct CmsEvent;         // gc/cms/events.h
struct ZCycleEvent;      // gc/z/events.h

struct ExitEvent {
  HeapSnapshot heap;
};

// Called on whichever thread did the work, often with the world stopped: a listener must not allocate in the heap or
// poll. Events of a concurrent collector may arrive on several threads at once.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void on_init(const InitEvent&) {}
  virtual void on_pause_start(const PauseStart&) {}
  virtual void on_pause_end(const PauseEnd&) {}
  virtual void on_phase_start(const PhaseStart&) {}
  virtual void on_phase_end(const PhaseEnd&) {}
  virtual void on_tenuring(const TenuringEvent&) {}
  virtual void on_references(const ReferenceEvent&) {}
  virtual void on_failure(const FailureEvent&) {}
  virtual void on_resize(const ResizeEvent&) {}
  virtual void on_stall(const StallEvent&) {}
  virtual void on_out_of_memory(const OutOfMemoryEvent&) {}
  virtual void on_safepoint(const SafepointEvent&) {}
  virtual void on_size_policy(const SizePolicyEvent&) {}
  virtual void on_free_lists(const FreeListEvent&) {}
  virtual void on_cms(const CmsEvent&) {}
  virtual void on_z_cycle(const ZCycleEvent&) {}
  virtual void on_exit(const ExitEvent&) {}
};

}  // namespace tenure::gc
