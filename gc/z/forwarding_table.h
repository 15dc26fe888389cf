#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

#include "gc/parts/mark_bitmap.h"
#include "gc/z/region.h"

namespace tenure::gc::z {

// Where the objects of one region have gone. It outlives the region, until the next marking has healed every pointer
// into it, so the region's memory can be used again at once.
//
// There is one entry for each live object, in address order, and an object finds its own by counting the mark bits
// before it. HotSpot hashes instead.
class ForwardingTable {
 public:
  using Entry = std::atomic<Object*>;  // Null until the object has moved. Written once.

  ForwardingTable(Region& region, const MarkBitmap& marks, Age target_age, uint64_t colour);

  Entry& entry_for(const Object* from) {
    const Block& block = blocks_[(reinterpret_cast<const std::byte*>(from) - begin) / MarkBitmap::kBlockBytes];
    const uint64_t earlier = (uint64_t{1} << MarkBitmap::View::bit_for(from)) - 1;
    return entries_[block.objects_before + std::popcount(block.marks & earlier)];
  }

  // Calls visit(from, entry) in address order, for as long as it gives true. Says whether it always did.
  template <class Visit>
  bool for_each_unmoved(const Visit& visit) {
    Entry* entry = entries_.data();
    for (size_t i = 0; i < blocks_.size(); ++i) {
      for (uint64_t marks = blocks_[i].marks; marks != 0; marks &= marks - 1, ++entry) {
        std::byte* from = begin + i * MarkBitmap::kBlockBytes + std::countr_zero(marks) * kObjectAlignment;
        if (*entry == nullptr && !visit(Object::at_address(from), *entry)) return false;
      }
    }
    return true;
  }

  // Gives the region to the first thread that asks. That one sees to it that every object moves.
  Region* claim() { return region_.exchange(nullptr); }

  // Any other thread reads the region's memory only between these two. Otherwise it could begin a copy, lose its
  // processor, and finish the copy from memory that had been freed and filled with something else.
  bool try_enter();
  void leave() { --visitors_; }
  void shut_out_visitors();  // For the claimant. Waits for those inside.

  size_t table_bytes() const { return blocks_.size() * sizeof(Block) + entries_.size() * sizeof(Entry); }

  std::byte* const begin;
  std::byte* const end;
  const SizeClass size_class;
  const Age target_age;
  const uint64_t colour;                  // The table comes into force with the flip that makes this bit good.
  std::atomic<bool> is_evacuated{false};  // Set by the claimant.

 private:
  struct Block {
    uint64_t marks;
    size_t objects_before;
  };
  static constexpr uint32_t kShut = uint32_t{1} << 31;

  std::vector<Block> blocks_;
  std::vector<Entry> entries_;
  alignas(kCacheLineBytes) std::atomic<Region*> region_;
  std::atomic<uint32_t> visitors_{0};
};

}  // namespace tenure::gc::z
