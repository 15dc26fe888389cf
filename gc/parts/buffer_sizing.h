#pragma once

#include <algorithm>
#include <cstddef>

#include "gc/allocation_buffer.h"

namespace tenure::gc {

// How large a new allocation buffer should be, when `bytes` did not fit in the present one. 0 means that the thread
// should keep what it has, and the object be allocated on its own.
inline size_t next_buffer_size(const AllocationBuffer& buffer, size_t bytes, size_t space_bytes, size_t threads) {
  constexpr size_t kSmallest = 2048, kLargest = size_t{256} << 10, kBuffersPerThread = 16;
  // Half-used buffers are wasted at each collection: so a thread earns a large one, and only where there is room.
  const size_t earned = static_cast<size_t>(buffer.allocated_bytes()) / 8;
  const size_t share = space_bytes / (kBuffersPerThread * threads);
  const size_t size = align_object(std::clamp(std::min(earned, share), kSmallest, kLargest));
  const bool worth_keeping = buffer.remaining() > size / 32;
  return bytes > size / 2 || worth_keeping ? 0 : size;
}

}  // namespace tenure::gc
