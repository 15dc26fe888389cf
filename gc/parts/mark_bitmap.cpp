#include "gc/parts/mark_bitmap.h"

#include <algorithm>

namespace tenure::gc {

// mark_range() may touch one word past the last block.
MarkBitmap::MarkBitmap(std::span<std::byte> covered)
    : memory_(platform::VirtualMemory::zeroed((covered.size() / kBlockBytes + 2) * sizeof(uint64_t))),
      view_(reinterpret_cast<uint64_t*>(memory_.begin()), covered.data()) {}

void MarkBitmap::clear(std::byte* begin, std::byte* end) {
  if (begin < end) std::fill(&view_.word_for(begin), &view_.word_for(end - 1) + 1, 0);
}

void MarkBitmap::pre_touch(std::byte* begin, std::byte* end) {
  platform::pre_touch(reinterpret_cast<std::byte*>(&view_.word_for(begin)),
                      reinterpret_cast<std::byte*>(&view_.word_for(end)));
}

}  // namespace tenure::gc
