#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "gc/barrier.h"
#include "gc/object.h"
#include "gc/options.h"

namespace tenure::gc {

class Heap;

// What the verifier must ask the collector. The world is stopped.
class HeapInspector {
 public:
  virtual ~HeapInspector() = default;
  virtual std::span<std::byte> reserved() const = 0;
  virtual Object* peek(AnySlot* slot) const = 0;                           // With no side effect.
  virtual bool is_allocated(const void* address, size_t bytes) const = 0;  // Rather than free, or outside the heap.
  // The collector's own invariants: what is wrong with this reachable slot in the heap, or nothing.
  virtual std::string_view fault_in(Object* holder, AnySlot* slot) const = 0;
};

// Walks everything reachable, sharing no tracing code with the collectors. At the first bad reference it prints the
// object, the slot, the holder and `when`, and aborts.
void verify_heap(Heap& heap, std::string_view when);

// Overwrites freed memory with a pattern that is no valid header, so that a stale pointer is caught at its first use.
void poison(std::byte* begin, std::byte* end);
inline bool wants_poison(const Options& options) { return options.verify_before_gc || options.verify_after_gc; }

}  // namespace tenure::gc
