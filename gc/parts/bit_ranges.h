#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "gc/parts/mark_bitmap.h"

// Operations on exactly the bits of a range of heap memory. None touches a word of the bitmap that lies outside it.

namespace tenure::gc {

// Calls visit(block, mask) for each block that the range touches. The mask has the range's bits in that block's word.
template <class Visit>
[[gnu::always_inline]] inline void for_each_bitmap_word(std::span<const std::byte> range, const Visit& visit) {
  if (range.empty()) return;
  const std::byte* block = range.data();
  size_t first = MarkBitmap::View::bit_for(block), count = range.size() / kObjectAlignment;
  for (; first + count > 64; count -= 64 - first, first = 0, block += MarkBitmap::kBlockBytes) {
    visit(block, ~uint64_t{0} << first);
  }
  visit(block, ~uint64_t{0} >> (64 - count) << first);
}

inline void set_bits(MarkBitmap::View bitmap, std::span<const std::byte> range) {
  for_each_bitmap_word(range, [&](const std::byte* block, uint64_t mask) { bitmap.word_for(block) |= mask; });
}

// For when other threads are setting the bits of neighbouring objects.
inline void set_bits_atomically(MarkBitmap::View bitmap, std::span<const std::byte> range) {
  for_each_bitmap_word(range, [&](const std::byte* block, uint64_t mask) {
    std::atomic_ref(bitmap.word_for(block)).fetch_or(mask, std::memory_order_relaxed);
  });
}

inline void clear_bits(MarkBitmap::View bitmap, std::span<const std::byte> range) {
  for_each_bitmap_word(range, [&](const std::byte* block, uint64_t mask) { bitmap.word_for(block) &= ~mask; });
}

inline size_t bytes_with_bit_set(MarkBitmap::View bitmap, std::span<const std::byte> range) {
  size_t bits = 0;
  for_each_bitmap_word(
      range, [&](const std::byte* block, uint64_t mask) { bits += std::popcount(bitmap.word_for(block) & mask); });
  return bits * kObjectAlignment;
}

}  // namespace tenure::gc
