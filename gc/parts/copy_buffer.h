#pragma once

#include <cstddef>
#include <span>

namespace tenure::gc {

// Memory that one worker copies objects into with no lock (a PLAB). The copies are their own work queue:
//
//    | copied and scanned   | copied, still referring to originals |  free      |
//   begin                  scan                                   top          end
struct CopyBuffer {
  CopyBuffer() = default;
  explicit CopyBuffer(std::span<std::byte> area)
      : begin(area.data()), scan(begin), top(begin), end(begin + area.size()) {}

  size_t room() const { return end - top; }
  bool fits(size_t bytes) const { return bytes <= room(); }

  std::byte *begin = nullptr, *scan = nullptr, *top = nullptr, *end = nullptr;
};

}  // namespace tenure::gc
