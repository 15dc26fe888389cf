#pragma once

#include "gc/parts/generation_sizes.h"

namespace tenure::gc {

inline constexpr size_t kParallelAlignment = size_t{512} << 10;

// HotSpot's Parallel rounds to 512K, and gives each survivor space an eighth of the young generation at first and a
// third at most. A SurvivorRatio that the user chose sets both.
GenerationSizes parallel_sizes(const Options& options);
uint32_t first_survivor_ratio(const Options& options);

}  // namespace tenure::gc
