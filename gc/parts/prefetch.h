#pragma once

#include <algorithm>
#include <cstddef>

namespace tenure::gc {

inline constexpr size_t kCacheLineBytes = 64;

inline void prefetch_range(const std::byte* begin, size_t bytes) {
  __builtin_prefetch(begin);
  for (size_t offset = kCacheLineBytes; offset < bytes; offset += kCacheLineBytes) __builtin_prefetch(begin + offset);
}

// A walk from object to object cannot find the next header until it has loaded this one, so each cache miss is paid in
// full. Call this at each object, to fetch as much memory further on as the object takes up here.
inline void prefetch_ahead_of_walk(const std::byte* object, size_t bytes) {
  constexpr size_t kLead = 2048;
  prefetch_range(object + std::max(bytes, kLead), std::min(bytes, kLead));
}

}  // namespace tenure::gc
