#pragma once

#include <cstddef>

#include "gc/events.h"

namespace tenure::gc {

// The state of a free-list old generation after a sweep or a compaction. The memory above its top counts as one chunk.
struct FreeListEvent {
  // The share of the free memory that the largest possible request could not use.
  double fragmentation() const {
    return free_bytes == 0 ? 0 : 1 - static_cast<double>(largest_chunk) / static_cast<double>(free_bytes);
  }

  CollectionId id = 0;
  size_t free_bytes = 0, largest_chunk = 0, chunks = 0;
  size_t unlisted_bytes = 0;  // Free too, but in holes too small to be listed.
};

}  // namespace tenure::gc
