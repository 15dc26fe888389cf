#pragma once

#include <cstddef>
#include <cstring>

namespace tenure::gc {

// Copies an object to memory that does not overlap it. Most are so small that two overlapping moves of a fixed size
// beat a call to memcpy.
[[gnu::always_inline]] inline void copy_object(std::byte* to, const std::byte* from, size_t bytes) {
  const auto copy_both_ends = [&](size_t half) {
    std::memcpy(to, from, half);
    std::memcpy(to + bytes - half, from + bytes - half, half);
  };
  if (bytes < 16) {
    std::memcpy(to, from, 8);
  } else if (bytes <= 32) {
    copy_both_ends(16);
  } else if (bytes <= 64) {
    copy_both_ends(32);
  } else {
    std::memcpy(to, from, bytes);
  }
}

}  // namespace tenure::gc
