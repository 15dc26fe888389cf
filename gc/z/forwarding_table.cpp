#include "gc/z/forwarding_table.h"

#include "platform/thread.h"

namespace tenure::gc::z {

ForwardingTable::ForwardingTable(Region& region, const MarkBitmap& marks, Age target_age, uint64_t colour)
    : begin(region.begin),
      end(region.end),
      size_class(region.size_class),
      target_age(target_age),
      colour(colour),
      blocks_((region.top.load() - begin + MarkBitmap::kBlockBytes - 1) / MarkBitmap::kBlockBytes),
      region_(&region) {
  const uint64_t* words = &marks.view().word_for(begin);
  size_t objects = 0;
  for (Block& block : blocks_) {
    block = {*words++, objects};
    objects += std::popcount(block.marks);
  }
  entries_ = std::vector<Entry>(objects);
  platform::count_work(static_cast<int64_t>(2 * blocks_.size() + objects));
}

bool ForwardingTable::try_enter() {
  if ((visitors_++ & kShut) == 0) return true;
  leave();
  return false;
}

void ForwardingTable::shut_out_visitors() {
  visitors_ |= kShut;
  while (visitors_ != kShut) platform::yield();
}

}  // namespace tenure::gc::z
