#pragma once

#include <array>

#include "gc/z/colours.h"
#include "gc/z/granule_map.h"
#include "gc/z/relocator.h"

namespace tenure::gc::z {

// Turns a coloured pointer into the object's present address: the load barrier's slow path, which marking shares.
//
// An emptied region's memory is reused while stale pointers into it remain, so an address alone cannot say whether it
// is stale. The colour can: a forwarding table is asked only about pointers made before its relocation began. Each
// marking heals every live pointer that the last tables apply to, so no pointer is ever two moves behind.
class Healer {
 public:
  struct Result {
    Object* object;
    const Region* region;  // The object's.
    bool healed;           // This call changed the slot.
  };

  Healer(const RegionTable& regions, Relocator& relocator)
      : regions_(regions),
        relocator_(relocator),
        tables_{{{regions.reserved(), regions.small_bytes()}, {regions.reserved(), regions.small_bytes()}}} {}

  Colours& colours() { return colours_; }
  GranuleMap<ForwardingTable>& tables(Generation generation) { return tables_[static_cast<size_t>(generation)]; }

  // The table that knows where this pointer's object has gone, or null if it is still there.
  ForwardingTable* table_for(ColouredPointer pointer) const {
    if (pointer.address() == nullptr) return nullptr;
    for (const Generation generation : {Generation::kYoung, Generation::kOld}) {
      if (!colours_.may_have_moved(pointer, generation)) continue;
      ForwardingTable* table = tables_[static_cast<size_t>(generation)][pointer.address()];
      if (table != nullptr && colours_.is_good(table->colour)) return table;
    }
    return nullptr;
  }

  Object* remap(ColouredPointer pointer) const {
    ForwardingTable* table = table_for(pointer);
    return table != nullptr ? relocator_.relocate(*table, pointer.address()) : pointer.address();
  }

  // Also writes the answer back, so that the next load is fast. If that fails, the slot was healed or written
  // meanwhile, and is good either way.
  [[gnu::always_inline]] Result heal(ColouredSlot* slot) const {
    const ColouredPointer found = slot->get();
    Object* object = remap(found);
    const Region* region = object != nullptr ? regions_.of(object) : nullptr;
    uint64_t colour = region != nullptr ? colours_.settled(region->generation()) : ColouredPointer::kSettled;
    if (colours_.is_newly_stored(found)) colour = colours_.stored();
    const ColouredPointer good = ColouredPointer::to(object, colour);
    return {object, region, good != found && slot->replace(found, good)};
  }

  // For marking, which may leave a bad colour on a right address: the coming flip would spoil a good one anyway, and
  // healing takes a compare-and-swap. With a lone worker's plain marks, this halves the time to mark the Forest
  // benchmark (29 to 15 ns an object, g++ 12). It is why a colour has four values: with two, every marking would have
  // to heal.
  [[gnu::always_inline]] Result heal_if_needed(ColouredSlot* slot) const {
    const ColouredPointer found = slot->get();
    if (colours_.is_expiring(found) || table_for(found) != nullptr) return heal_out_of_line(slot);
    if (found.address() == nullptr) return {};
    const Region* region = regions_.of(found.address());
    if (found.has(ColouredPointer::kYoung) && region->generation() == Generation::kOld) return heal_out_of_line(slot);
    return {found.address(), region, false};
  }

 private:
  [[gnu::noinline]] Result heal_out_of_line(ColouredSlot* slot) const { return heal(slot); }

  const RegionTable& regions_;
  Relocator& relocator_;
  Colours colours_;
  std::array<GranuleMap<ForwardingTable>, 2> tables_;
};

}  // namespace tenure::gc::z
