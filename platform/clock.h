#pragma once

#include <cstdint>

namespace tenure::platform {

inline constexpr int64_t kNanosPerMilli = 1'000'000;
inline constexpr int64_t kNanosPerSecond = 1'000'000'000;

int64_t monotonic_nanos();
int64_t uptime_nanos();  // Since the VM started.
int64_t epoch_nanos();   // Since 1970.

struct CpuTime {
  int64_t user_nanos = 0, system_nanos = 0;
};
CpuTime process_cpu_time();

}  // namespace tenure::platform
