#pragma once

#include <cstddef>
#include <cstdint>

#include "platform/thread.h"

namespace tenure::gc {

// What the steps of a stop-the-world collection typically cost, in nanoseconds. They are the clock of a seeded run.
namespace cost {
inline constexpr double kEvacuateSlot = 8;  // With the copy, and scanning that.
inline constexpr double kScanDirtyCard = 50;
inline constexpr double kMarkObject = 6, kMarkSlot = 1;
inline constexpr double kMeasureBlock = 1;  // 512 bytes of heap.
inline constexpr double kSlideByte = 0.15;
inline constexpr double kVisitRoot = 5;
}  // namespace cost

inline void count_work(double nanos_each, size_t steps) {
  platform::count_work(static_cast<int64_t>(nanos_each * static_cast<double>(steps)));
}

}  // namespace tenure::gc
