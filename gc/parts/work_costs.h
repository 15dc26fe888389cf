#pragma once

#include <cstddef>
#include <cstdint>

#include "platform/thread.h"

namespace tenure::gc {

// What the steps of a collection typically cost, in nanoseconds. They are the clock of a seeded run, and were fitted to
// the processor time of real pauses in benchmarks/pauses.
namespace cost {
inline constexpr double kEvacuateSlot = 4, kEvacuateSlotShared = 7;  // Sharing adds a compare-and-swap.
inline constexpr double kEvacuateByte = 0.2;                         // Copying it, and scanning the copy.
inline constexpr double kScanDirtyCard = 85;
inline constexpr double kMarkObject = 8, kMarkSlot = 1;
inline constexpr double kRemarkObject = 24, kRemarkCard = 200;
// The same steps beside the program. Its clock leaves out cache misses, so theirs must too, or it would outrun them.
inline constexpr double kConcurrentMarkObject = 8, kPrecleanCard = 75;
inline constexpr double kMeasureBlock = 1;  // 512 bytes of heap.
inline constexpr double kSlideByte = 0.2;
inline constexpr double kVisitRoot = 5;
}  // namespace cost

inline void count_work(double nanos_each, size_t steps) {
  platform::count_work(static_cast<int64_t>(nanos_each * static_cast<double>(steps)));
}

}  // namespace tenure::gc
