#pragma once

#include <cstddef>
#include <span>

#include "gc/card_barrier.h"
#include "platform/virtual_memory.h"

namespace tenure::gc {

// The cards that a concurrent marker has yet to rescan (Printezis and Detlefs, ISMM 2000).
//
// The card table has two customers. A young collection cleans every card that no longer refers to a young object, and
// would so wipe out the marker's only record of a store. It therefore first adds the dirty cards to this table, which
// becomes the union of all modifications since the marker last looked.
//
// Threads may work on different cards at the same time.
class ModUnionTable {
 public:
  explicit ModUnionTable(std::span<std::byte> covered);

  void add(std::span<const std::byte> range);  // Every card that it touches.
  // The ranges of these start on a card boundary.
  void add_dirty_cards(std::span<const std::byte> range);
  void clear(std::span<const std::byte> range);
  std::span<std::byte> take_run(std::byte* from, std::byte* limit, size_t max_cards);  // As next_dirty_run().

 private:
  std::span<Card> entries(std::span<const std::byte> range) const;

  platform::VirtualMemory memory_;
  const Card* first_card_;
};

}  // namespace tenure::gc
