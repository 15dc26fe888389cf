#pragma once

#include <algorithm>
#include <cstdint>

#include "gc/parts/decaying_average.h"

namespace tenure::gc {

// How much of the recent past one kind of collection has taken. Times are nanoseconds on the monotonic clock.
class CollectionCost {
 public:
  explicit CollectionCost(int64_t now) : last_end_(now) {}

  void add(int64_t start, int64_t end) {
    pause_.add(static_cast<double>(end - start));
    period_.add(static_cast<double>(end - last_end_));
    last_end_ = end;
  }

  double likely_pause_nanos() const { return pause_.padded(1); }

  // Both run from 0 to 1. The second fades once the next collection is overdue.
  double last_share_of_time() const { return share_of_time(last_end_); }
  double share_of_time(int64_t now) const {
    return pause_.mean() / std::max({period_.mean(), static_cast<double>(now - last_end_), 1.0});
  }

 private:
  DecayingAverage pause_, period_;
  int64_t last_end_;
};

}  // namespace tenure::gc
