#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gc/barrier.h"
#include "gc/events.h"
#include "gc/mutator.h"
#include "gc/root_table.h"
#include "gc/shape.h"

namespace tenure::gc {

// Where java.lang.ref.Reference keeps the fields that collectors use.
struct ReferenceLayout {
  uint32_t referent, next, discovered;
  uint32_t soft_timestamp;  // SoftReference.timestamp: the soft_clock() of its last get().
};

struct MemoryUsage {
  size_t initial = 0, used = 0, committed = 0, max = 0;
};

// For java.lang.management, under HotSpot's names.
struct PoolStatus {
  std::string name;
  MemoryUsage now, peak, after_last_collection;
};
struct ManagerStatus {
  std::string name;
  std::vector<std::string> pools;
  int64_t collections = 0, nanos = 0;
};

// All that the VM sees of a collector.
class Heap {
 public:
  virtual ~Heap();

  // Add every listener, then call start() once, before any Mutator attaches.
  void add_listener(Listener& listener);
  void start();

  ShapeTable& shapes();
  const Access& access() const;
  int reference_shift() const;  // A reference in the heap is 1 << this many bytes.
  RootTable& strong_roots();
  RootTable& weak_roots();

  // The slow path, after Mutator::allocate_from_buffer(): zeroed memory, or null when even a last-resort collection
  // that cleared soft references did not help. May collect. The caller writes header and length before it next polls.
  Object* allocate(Mutator& self, size_t bytes);
  std::string_view out_of_memory_reason() const;  // The message for OutOfMemoryError.

  void collect_explicitly(Mutator& self);  // System.gc().
  // Tenures what exists, unlogged and uncounted, so that the program starts with an empty young generation.
  void finish_boot(Mutator& self);
  void shut_down();  // Logs the exit summary and stops the collector's threads. Other threads may still be running.

  // Runs `work` while every other Mutator is safe. `name` is for the safepoint log. May collect first.
  void with_world_stopped(Mutator& self, std::string_view name, const std::function<void()>& work);

  // References whose referents were found dead, linked through `discovered`, as the JDK's Reference Handler takes them.
  void set_reference_layout(const ReferenceLayout& layout);
  bool has_pending_references();
  Object* take_pending_references();
  void await_pending_references(Mutator& self);  // Waits in the safe state.
  // Collections keep the static long at this offset in this strong root's object (SoftReference.clock) up to date.
  void set_soft_clock(AnySlot* holder, uint32_t offset);

  MemoryUsage usage();
  std::vector<PoolStatus> pools();
  std::vector<ManagerStatus> managers();
  int64_t allocated_bytes(const Mutator& mutator) const;
};

}  // namespace tenure::gc
