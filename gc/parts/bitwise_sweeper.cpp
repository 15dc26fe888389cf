#include "gc/parts/bitwise_sweeper.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "gc/parts/bit_ranges.h"
#include "platform/thread.h"

namespace tenure::gc {

void BitwiseSweeper::begin(std::span<std::byte> range) {
  const size_t stripes = (range.size() + kStripeBytes - 1) / kStripeBytes;
  range_ = range;
  claimed_ = released_ = 0;
  open_chunk_ = {};
  waiting_.assign(stripes, std::nullopt);
  scattered_bytes_.assign(stripes, 0);
}

std::optional<size_t> BitwiseSweeper::claim() {
  if (claimed_ == waiting_.size()) return std::nullopt;
  return claimed_++;
}

std::span<std::byte> BitwiseSweeper::memory_of(size_t stripe) const {
  const std::span<std::byte> rest = range_.subspan(stripe * kStripeBytes);
  return rest.first(std::min(rest.size(), kStripeBytes));
}

BitwiseSweeper::Findings BitwiseSweeper::sweep(size_t stripe) const {
  constexpr int64_t kNanosPerStripe = 1000, kNanosPerChunk = 15;
  const std::span<std::byte> memory = memory_of(stripe);
  const MarkBitmap::View allocated = allocated_.view(), marks = marks_.view();
  size_t garbage_words = 0;
  for_each_bitmap_word(memory, [&](const std::byte* block, uint64_t mask) {
    const uint64_t garbage = allocated.word_for(block) & ~marks.word_for(block) & mask;
    allocated.word_for(block) ^= garbage;
    garbage_words += std::popcount(garbage);
  });

  Findings findings{stripe, garbage_words * kObjectAlignment, {}};
  std::byte* const end = memory.data() + memory.size();
  for (std::byte* hole = marks_.next_unmarked(memory.data(), end); hole < end;) {
    std::byte* live = marks_.next_marked(hole, end);
    findings.chunks.emplace_back(hole, live);
    hole = marks_.next_unmarked(live, end);
  }
  platform::count_work(kNanosPerStripe + kNanosPerChunk * std::ssize(findings.chunks));
  return findings;
}

void BitwiseSweeper::hand_in(Findings findings, const std::function<void(std::span<std::byte>)>& release) {
  size_t free_bytes = 0;
  for (const std::span<std::byte> chunk : findings.chunks) free_bytes += chunk.size();
  if (free_bytes < memory_of(findings.stripe).size()) scattered_bytes_[findings.stripe] = free_bytes;
  waiting_[findings.stripe] = std::move(findings);

  const auto close_chunk = [&] {
    if (!open_chunk_.empty()) release(std::exchange(open_chunk_, {}));
  };
  for (; !is_finished(); ++released_) {
    const std::optional<Findings> next = std::exchange(waiting_[released_], std::nullopt);
    if (!next) return;
    for (const std::span<std::byte> chunk : next->chunks) {
      if (open_chunk_.data() + open_chunk_.size() != chunk.data()) close_chunk();
      open_chunk_ = {chunk.data() - open_chunk_.size(), chunk.data() + chunk.size()};
    }
  }
  close_chunk();
}

}  // namespace tenure::gc
