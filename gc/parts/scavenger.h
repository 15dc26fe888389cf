#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "gc/heap.h"
#include "gc/parts/nursery.h"
#include "gc/parts/old_generation.h"
#include "gc/parts/reference_processor.h"
#include "gc/parts/work_stack.h"

namespace tenure::gc {

struct ScavengeResult {
  AgeTable ages{};
  size_t promoted_bytes = 0;
  size_t failed_bytes = 0;  // The first object for which there was no room anywhere, or 0.
};

// A young collection on one thread, by Cheney's algorithm (CACM 1970). The copies are their own work queue:
//
//    | copied and scanned   | copied, still referring to originals |  free
//                          scan                                   top
//
// Scanning an object copies what it refers to, which advances top; the work is done when scan catches up. There are two
// such queues, the survivor space and the old generation's promotion area.
//
// Following a reference is nearly always a cache miss. So scanning only gathers slots into a batch, and the batch is
// then evacuated with its objects prefetched a little way ahead.
//
// An object that fits nowhere stays where it is, "forwarded to itself", and the collection carries on. The heap is then
// consistent, but all three young spaces hold objects, and a full collection must follow.
class Scavenger final : private Tracer {
 public:
  Scavenger(Heap& heap, Nursery& nursery, OldGeneration& old);

  // Copies the live objects of eden and from() into to() or the old generation. Leaves the spaces' roles to the caller.
  ScavengeResult scavenge(CollectionId id, uint32_t tenuring_threshold, ReferenceProcessor& references);

 private:
  struct CopyQueue {
    bool fits(size_t bytes) const { return bytes <= static_cast<size_t>(end - top); }

    std::byte *scan = nullptr, *top = nullptr, *end = nullptr;
  };

  static constexpr size_t kBatchSlots = 512, kCardsPerRun = 8;
  static constexpr size_t kPrefetchDistance = 32;  // Slots ahead of the one being evacuated.
  static constexpr size_t kWriteLead = 1024;       // Bytes ahead of the copy being written.

  bool is_in_to_space(Object* object) const {
    return object->address() >= to_begin_ && object->address() < survivors_.end;
  }
  void scan_dirty_cards(std::byte* old_top);
  void scan_objects(std::byte* begin, const std::byte* end);
  const NarrowSlot* discover(Object* reference, Strength strength);
  void evacuate_batch();
  Object* evacuate(Object* object);
  Object* leave_in_place(Object* object, size_t bytes);
  bool take_promotion_area(size_t bytes);
  void retire_promotion_area();

  Object* survivor(Object* object) override;
  void keep_alive(AnySlot* slot) override;
  void finish_tracing() override;

  Heap& heap_;
  const Shape* shapes_;
  Nursery& nursery_;
  OldGeneration& old_;
  const uint32_t young_bits_;  // The lowest NarrowSlot that is young.

  // The state of one collection.
  ReferenceProcessor* references_ = nullptr;
  uint32_t tenuring_threshold_ = 0;
  ScavengeResult result_;
  CopyQueue survivors_, promoted_;
  std::byte* to_begin_ = nullptr;
  std::span<std::byte> promotion_area_;
  std::vector<std::span<std::byte>> unscanned_areas_;  // What was left to scan in promotion areas that filled up.
  std::vector<Object*> discovered_;
  WorkStack<NarrowSlot> unmoved_;
  NarrowSlot* next_unmoved_ = nullptr;  // The first that has not been scanned.

  // It is evacuated once it has kBatchSlots, and a run of cards may overshoot that.
  std::array<NarrowSlot*, kBatchSlots + kCardsPerRun * kCardBytes / sizeof(NarrowSlot) + 1> batch_;
  NarrowSlot** batch_end_ = batch_.data();
};

}  // namespace tenure::gc
