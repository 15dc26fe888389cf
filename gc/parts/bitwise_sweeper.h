#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gc/parts/mark_bitmap.h"

namespace tenure::gc {

// Finds the garbage without reading the heap. Both bitmaps have a bit for every word of an object:
//
//    allocated   1111 0000 11111111 1111 00 111111
//    marked      1111 0000 00000000 1111 00 000000
//    garbage               ^^^^^^^^         ^^^^^^     allocated and not marked
//    chunks           [-----------]      [-------]     not marked
//
// So a dead object coalesces with its free neighbours at no cost, and 64 words are dealt with at a time.
//
// Several threads may sweep, each a stripe at a time. The stripes' chunks are handed on in address order, whichever
// stripe was finished first, so that a chunk which spans stripes comes out whole.
class BitwiseSweeper {
 public:
  static constexpr size_t kStripeBytes = size_t{256} << 10;

  struct Findings {
    size_t stripe = 0, garbage_bytes = 0;
    std::vector<std::span<std::byte>> chunks;
  };

  BitwiseSweeper(MarkBitmap& allocated, const MarkBitmap& marks) : allocated_(allocated), marks_(marks) {}

  // Clears the garbage's allocation bits. For the thread that claimed the stripe, which needs no lock.
  Findings sweep(size_t stripe) const;

  // The rest are for one thread at a time.
  void begin(std::span<std::byte> range);
  std::optional<size_t> claim();
  void hand_in(Findings findings, const std::function<void(std::span<std::byte>)>& release);
  bool is_finished() const { return released_ == waiting_.size(); }
  size_t unclaimed_bytes() const { return (waiting_.size() - claimed_) * kStripeBytes; }

  // For each stripe, the free bytes that lay between live objects. An empty stripe has none.
  const std::vector<size_t>& scattered_bytes() const { return scattered_bytes_; }

 private:
  std::span<std::byte> memory_of(size_t stripe) const;

  MarkBitmap& allocated_;
  const MarkBitmap& marks_;
  std::span<std::byte> range_;
  size_t claimed_ = 0, released_ = 0;             // Counts of stripes.
  std::vector<std::optional<Findings>> waiting_;  // By stripe: those that are ahead of an unfinished one.
  std::span<std::byte> open_chunk_;               // The last so far, which the next stripe may lengthen.
  std::vector<size_t> scattered_bytes_;
};

}  // namespace tenure::gc
