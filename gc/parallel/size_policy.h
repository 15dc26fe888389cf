#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "gc/parallel/collection_cost.h"
#include "gc/parallel/events.h"
#include "gc/parts/evacuator.h"
#include "gc/parts/generation_sizes.h"

namespace tenure::gc {

// "Ergonomics": the user states goals, and the collector finds sizes that meet them. In order of priority:
//
//   pause time   While pauses pass MaxGCPauseMillis, the generation with the longer ones shrinks.
//   throughput   While collection takes more than 1 / (1 + GCTimeRatio) of the time, the generations grow, each in
//                proportion to its share of that cost.
//   footprint    Otherwise they shrink, slowly.
//
// No generation leaves the range that the flags give it. The survivor spaces follow what survives, and eden has the
// rest of the young generation. This class only does arithmetic: it reads no clock and touches no heap.
class SizePolicy {
 public:
  SizePolicy(const Options& options, const GenerationSizes& limits, int64_t now);

  // `aged_bytes` is what `from` held when the collection began.
  void after_young_collection(int64_t start, int64_t end, const ScavengeResult& result, size_t aged_bytes);
  // The old generation should have room for `headroom` more than is live.
  void after_full_collection(int64_t start, int64_t end, size_t old_live, size_t headroom);

  YoungSizes young() const { return young_; }
  size_t old() const { return old_; }
  uint32_t tenuring_threshold() const { return threshold_; }
  // For the overhead limit. As on HotSpot, young collections still count after full ones have taken their place.
  double overhead() const { return std::min(young_cost_.last_share_of_time() + full_cost_.last_share_of_time(), 1.0); }
  SizePolicyEvent describe() const;

 private:
  enum class Goal : uint8_t { kPauseTime, kThroughput, kFootprint };

  double total_cost() const { return young_share_ + full_share_; }
  void choose_goal(int64_t now);
  double scale_for(const CollectionCost& own, const CollectionCost& other, double own_share) const;
  void adapt_ageing(const ScavengeResult& result, size_t aged_bytes);
  void adapt_young_sizes();

  const Options& options_;
  const GenerationSizes limits_;
  const size_t least_young_;

  CollectionCost young_cost_, full_cost_;
  double young_share_ = 0, full_share_ = 0;
  DecayingAverage survivor_demand_;  // The bytes that were young enough to stay, whether or not they fitted.
  DecayingAverage resurvival_;       // The share of a survivor space that is still live one collection later.

  Goal goal_ = Goal::kFootprint;
  double wanted_young_;
  YoungSizes young_;
  size_t old_;
  uint32_t threshold_;
};

}  // namespace tenure::gc
