#include "gc/parts/free_lists.h"

#include <algorithm>
#include <bit>

namespace tenure::gc {
namespace {

size_t free_list_for(size_t bytes) { return std::bit_width(bytes) - 1; }

}  // namespace

void FreeLists::add(std::span<std::byte> chunk) {
  if (chunk.size() < kSmallestChunk) {
    unlisted_bytes_ += chunk.size();
    return;
  }
  const size_t list = free_list_for(chunk.size());
  lists_[list].push_back(
      {{NarrowSlot::encode(Object::at_address(chunk.data()))}, static_cast<uint32_t>(chunk.size() / kObjectAlignment)});
  occupied_ |= uint64_t{1} << list;
  listed_bytes_ += chunk.size();
  ++chunks_;
}

// Any chunk on a later list will do, but only some on the request's own. That one is searched briefly first, to spare
// the larger chunks, and at more length if there are none.
std::span<std::byte> FreeLists::take(size_t bytes) {
  constexpr size_t kBriefSearch = 4, kLongSearch = 1024;
  const size_t own = free_list_for(bytes);
  if (own >= lists_.size()) return {};
  const uint64_t later = occupied_ >> (own + 1) << (own + 1);
  const std::vector<Chunk>& list = lists_[own];
  for (size_t tried = 0; tried < std::min(list.size(), later != 0 ? kBriefSearch : kLongSearch); ++tried) {
    if (const size_t index = list.size() - 1 - tried; list[index].memory().size() >= bytes) return remove(own, index);
  }
  if (later == 0) return {};
  const size_t next = std::countr_zero(later);
  return remove(next, lists_[next].size() - 1);
}

std::span<std::byte> FreeLists::remove(size_t list, size_t index) {
  std::vector<Chunk>& chunks = lists_[list];
  const std::span<std::byte> memory = chunks[index].memory();
  chunks[index] = chunks.back();
  chunks.pop_back();
  if (chunks.empty()) occupied_ &= ~(uint64_t{1} << list);
  listed_bytes_ -= memory.size();
  --chunks_;
  return memory;
}

void FreeLists::withhold(std::span<std::byte> area) {
  for (size_t list = 0; list < lists_.size(); ++list) {
    for (size_t index = lists_[list].size(); index-- > 0;) {
      const std::span<std::byte> memory = lists_[list][index].memory();
      if (memory.data() < area.data() || memory.data() + memory.size() > area.data() + area.size()) continue;
      unlisted_bytes_ += remove(list, index).size();
    }
  }
}

void FreeLists::clear() {
  for (std::vector<Chunk>& list : lists_) list.clear();
  occupied_ = chunks_ = listed_bytes_ = unlisted_bytes_ = 0;
}

FreeListEvent FreeLists::census() const {
  FreeListEvent event{.free_bytes = listed_bytes_, .chunks = chunks_, .unlisted_bytes = unlisted_bytes_};
  if (occupied_ != 0) {
    event.largest_chunk = std::ranges::max(lists_[std::bit_width(occupied_) - 1], {}, &Chunk::words).memory().size();
  }
  return event;
}

}  // namespace tenure::gc
