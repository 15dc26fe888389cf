#pragma once

#include <cstdint>

namespace tenure::platform {

inline constexpr int64_t kNanosPerMilli = 1'000'000;
inline constexpr int64_t kNanosPerSecond = 1'000'000'000;

// In a seeded run, all of these are virtual.
int64_t monotonic_nanos();
int64_t uptime_nanos();  // Since the VM started.
int64_t epoch_nanos();   // Since 1970.

// All three at one instant. Taking it does not disturb a seeded run, which can therefore be replayed with more logs.
struct Timestamp {
  int64_t epoch_nanos, monotonic_nanos, uptime_nanos;
};
Timestamp log_timestamp();

struct CpuTime {
  int64_t user_nanos = 0, system_nanos = 0;
};
CpuTime process_cpu_time();

}  // namespace tenure::platform
