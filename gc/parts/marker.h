#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gc/heap.h"
#include "gc/parts/mark_bitmap.h"
#include "gc/parts/reference_processor.h"
#include "gc/parts/work_stack.h"

namespace tenure::gc {

// Marks everything reachable, on one thread with the world stopped. Afterwards every word of a live object has its bit
// set, so that compaction and sweeping can measure live and dead memory from the bitmap alone.
//
// Finding an object sets only its first bit, which does not touch the object. It then waits on the stack, and passes
// through a short queue while it is prefetched (Cher, Hosking and Vijaykumar, ASPLOS 2004), before it is scanned. Each
// object is pushed once, which bounds the stack.
class Marker final : private Tracer {
 public:
  Marker(Heap& heap, MarkBitmap& bitmap, size_t heap_bytes);

  void mark_live_objects(ReferenceProcessor& references);  // The bitmap starts clear.

 private:
  // A long array is scanned a slice at a time, so that its elements do not flood the stack.
  using Slice = std::span<NarrowSlot>;
  static constexpr size_t kSliceSlots = 1024, kQueueLength = 32;

  void mark(Object* object);
  void mark_slice(Slice slots);
  void scan_unusual(Object* object, const Shape& shape);
  void drain_stack();

  Object* survivor(Object* object) override { return bitmap_.is_marked(object) ? object : nullptr; }
  void keep_alive(AnySlot* slot) override { mark(read(slot)); }
  void finish_tracing() override;

  Heap& heap_;
  MarkBitmap& bitmap_;
  WorkStack<NarrowSlot> stack_;
  WorkStack<Slice> slices_;
  ReferenceProcessor* references_ = nullptr;
  std::vector<Object*> discovered_;
};

}  // namespace tenure::gc
