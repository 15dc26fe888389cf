#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gc/narrow_slot.h"
#include "gc/parts/free_list_event.h"

namespace tenure::gc {

// Chunks of free memory, segregated by size: list n holds those of 2^n up to 2^(n+1) bytes. The lists lie outside the
// heap, so that neither freeing nor searching touches it. Not thread-safe.
class FreeLists {
 public:
  // A smaller hole is not worth an entry. It lies idle until a neighbour dies.
  static constexpr size_t kSmallestChunk = 32;

  void add(std::span<std::byte> chunk);
  // A whole chunk of at least `bytes`, from the smallest list that has one. Otherwise empty.
  std::span<std::byte> take(size_t bytes);
  void withhold(std::span<std::byte> area);  // Stops listing the chunks that lie within it.
  void clear();

  size_t unlisted_bytes() const { return unlisted_bytes_; }
  FreeListEvent census() const;

 private:
  struct Chunk {
    std::span<std::byte> memory() const { return {begin.get()->address(), words * kObjectAlignment}; }

    NarrowSlot begin;
    uint32_t words;
  };

  std::span<std::byte> remove(size_t list, size_t index);

  std::array<std::vector<Chunk>, 36> lists_;
  uint64_t occupied_ = 0;  // Bit n is set if list n has a chunk.
  size_t chunks_ = 0, listed_bytes_ = 0, unlisted_bytes_ = 0;
};

}  // namespace tenure::gc
