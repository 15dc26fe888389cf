#pragma once

#include <cstddef>
#include <span>

#include "gc/card_barrier.h"
#include "platform/virtual_memory.h"

namespace tenure::gc {

// A dirty card usually begins in the middle of an object. For each card, this table names the object that covers its
// first byte. HotSpot spends one byte a card and hops backwards; four bytes answer in one load, even in a huge array.
class ObjectStartTable {
 public:
  explicit ObjectStartTable(std::span<std::byte> covered)
      : memory_(platform::VirtualMemory::zeroed((covered.size() / kCardBytes + 1) * sizeof(NarrowSlot))),
        first_card_(card_for(covered.data())) {}

  // Threads may record different objects at the same time.
  void record(std::byte* object, size_t bytes) {
    for (Card* card = card_for(object - 1) + 1; card <= card_for(object + bytes - 1); ++card) {
      entry(card).set(Object::at_address(object));
    }
  }

  Object* object_covering(const Card* card) const { return entry(card).get(); }

  void pre_touch(const std::byte* begin, const std::byte* end) {
    platform::pre_touch(reinterpret_cast<std::byte*>(&entry(card_for(begin))),
                        reinterpret_cast<std::byte*>(&entry(card_for(end))));
  }

 private:
  NarrowSlot& entry(const Card* card) const {
    return reinterpret_cast<NarrowSlot*>(memory_.begin())[card - first_card_];
  }

  platform::VirtualMemory memory_;
  const Card* first_card_;
};

}  // namespace tenure::gc
