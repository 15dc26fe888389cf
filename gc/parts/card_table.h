#pragma once

#include <cstddef>
#include <span>

#include "gc/card_barrier.h"
#include "platform/virtual_memory.h"

namespace tenure::gc {

// The addresses of a heap that uses CardBarrier: low enough for 4-byte references, with the card table mapped where
// card_for() expects it. The heap itself is only reserved.
class CardedMemory {
 public:
  explicit CardedMemory(size_t bytes);  // Throws std::runtime_error, with advice for the user.
  std::span<std::byte> heap() const { return {heap_.begin(), heap_.size()}; }

 private:
  platform::VirtualMemory heap_, cards_;
};

// Sets every card that the range touches.
void set_cards(const std::byte* begin, const std::byte* end, Card value);

// The memory under the first run of dirty cards in [from, limit), cut to at most `max_cards`. Empty if there is none.
// `from` is on a card boundary.
std::span<std::byte> next_dirty_run(std::byte* from, std::byte* limit, size_t max_cards);

}  // namespace tenure::gc
