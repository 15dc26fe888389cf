#include "gc/parts/mod_union_table.h"

#include <algorithm>
#include <cstring>

namespace tenure::gc {

ModUnionTable::ModUnionTable(std::span<std::byte> covered)
    : memory_(platform::VirtualMemory::zeroed(covered.size() / kCardBytes + 1)),
      first_card_(card_for(covered.data())) {}

std::span<Card> ModUnionTable::entries(std::span<const std::byte> range) const {
  if (range.empty()) return {};
  Card* table = reinterpret_cast<Card*>(memory_.begin());
  return {table + (card_for(range.data()) - first_card_), table + (card_for(&range.back()) - first_card_) + 1};
}

void ModUnionTable::add(std::span<const std::byte> range) { std::ranges::fill(entries(range), Card::kDirty); }
void ModUnionTable::clear(std::span<const std::byte> range) { std::ranges::fill(entries(range), Card::kClean); }

void ModUnionTable::add_dirty_cards(std::span<const std::byte> range) {
  const std::span<std::byte> saved = std::as_writable_bytes(entries(range));
  const auto* cards = reinterpret_cast<const std::byte*>(card_for(range.data()));
  for (size_t i = 0; i < saved.size(); ++i) saved[i] |= cards[i];
}

std::span<std::byte> ModUnionTable::take_run(std::byte* from, std::byte* limit, size_t max_cards) {
  if (from >= limit) return {};
  const std::span<Card> all = entries({from, limit});
  auto* run = static_cast<Card*>(std::memchr(all.data(), static_cast<int>(Card::kDirty), all.size()));
  if (run == nullptr) return {};
  Card* run_end = std::find(run, std::min(run + max_cards, all.data() + all.size()), Card::kClean);
  std::fill(run, run_end, Card::kClean);
  return {from + (run - all.data()) * kCardBytes, std::min(limit, from + (run_end - all.data()) * kCardBytes)};
}

}  // namespace tenure::gc
