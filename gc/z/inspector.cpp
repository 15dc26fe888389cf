#include "gc/z/inspector.h"

namespace tenure::gc::z {

Object* Inspector::peek(AnySlot* slot) const {
  const ColouredPointer pointer = coloured(slot)->get();
  if (!parts_.regions.contains(pointer.address())) return pointer.address();
  ForwardingTable* table = parts_.healer.table_for(pointer);
  Object* moved = table != nullptr ? table->entry_for(pointer.address()).load() : nullptr;
  return moved != nullptr ? moved : pointer.address();
}

bool Inspector::is_allocated(const void* address, size_t bytes) const {
  const Region* region = parts_.regions.contains(address) ? parts_.regions.of(address) : nullptr;
  return region != nullptr && static_cast<const std::byte*>(address) + bytes <= region->top;
}

std::string_view Inspector::fault_in(Object* holder, AnySlot* slot) const {
  const bool may_be_young = coloured(slot)->get().has(ColouredPointer::kYoung);
  if (parts_.regions.of(peek(slot))->generation() == Generation::kYoung && !may_be_young) {
    return "is young, though the pointer's colour says otherwise";
  }
  if (parts_.regions.of(holder)->generation() == Generation::kOld && may_be_young &&
      !parts_.remembered.contains(coloured(slot))) {
    return "may be young, but the slot is not in the remembered set";
  }
  return is_missed_by_marking(holder, slot) ? "is reachable, but marking has ended without it" : "";
}

bool Inspector::is_missed_by_marking(Object* holder, AnySlot* slot) const {
  const Marker* marker = parts_.non_strong.finished_marker();
  const bool is_referent = parts_.shapes.of(holder).strength != Strength::kStrong &&
                           slot == slot_at(holder, parts_.heap.references().layout.referent);
  return marker != nullptr && !is_referent && !marker->is_dead(holder) && marker->is_dead(peek(slot));
}

}  // namespace tenure::gc::z
