#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "platform/virtual_memory.h"

namespace tenure::gc {

// Parallel compaction divides the heap into regions, and must cut between objects. The mark bitmap does not show where
// one live object ends and the next begins, so marking notes each object that crosses into another region.
//
//              region boundary
//                    |
//    ... | live object     | next ...
//                          ^ seam
class RegionSeams {
 public:
  static constexpr size_t kRegionBytes = size_t{128} << 10;

  explicit RegionSeams(std::span<std::byte> covered)
      : memory_(platform::VirtualMemory::zeroed((covered.size() / kRegionBytes + 2) * sizeof(std::byte*))),
        first_region_(region_of(covered.data())) {}

  static std::byte* next_boundary(std::byte* address) {
    return address + (kRegionBytes - reinterpret_cast<uintptr_t>(address) % kRegionBytes);
  }

  // Threads may record different objects at the same time.
  void record(std::byte* object, size_t bytes) {
    if (object + bytes > next_boundary(object)) [[unlikely]]
      entry(next_boundary(object)) = object + bytes;
  }

  // The first address from `boundary` on that is not inside a live object. Asked once for each boundary, in order,
  // leaving out those that lie before an earlier answer.
  std::byte* take_seam(std::byte* boundary) { return std::max(boundary, std::exchange(entry(boundary), nullptr)); }

 private:
  static size_t region_of(const void* address) { return reinterpret_cast<uintptr_t>(address) / kRegionBytes; }
  std::byte*& entry(const std::byte* boundary) {
    return reinterpret_cast<std::byte**>(memory_.begin())[region_of(boundary) - first_region_];
  }

  platform::VirtualMemory memory_;
  size_t first_region_;
};

}  // namespace tenure::gc
