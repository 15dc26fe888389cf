#include "platform/clock.h"

#include <sys/resource.h>

#include "platform/kernel.h"
#include "platform/seeded/scheduler.h"

namespace tenure::platform {
namespace {

constexpr int64_t kSeededStartEpochNanos = 1'735'689'600 * kNanosPerSecond;  // 2025-01-01T00:00Z
const int64_t kStartNanos = kernel::read_clock();

int64_t start_nanos() { return is_seeded() ? seeded::scheduler->start_time() : kStartNanos; }

int64_t timeval_nanos(const timeval& time) { return time.tv_sec * kNanosPerSecond + time.tv_usec * 1000; }

}  // namespace

int64_t monotonic_nanos() { return is_seeded() ? seeded::scheduler->read_clock() : kernel::read_clock(); }
int64_t uptime_nanos() { return monotonic_nanos() - start_nanos(); }
int64_t epoch_nanos() {
  return is_seeded() ? kSeededStartEpochNanos + uptime_nanos() : kernel::read_clock(CLOCK_REALTIME);
}

Timestamp log_timestamp() {
  const int64_t now = is_seeded() ? seeded::scheduler->peek_at_clock() : kernel::read_clock();
  const int64_t uptime = now - start_nanos();
  return {is_seeded() ? kSeededStartEpochNanos + uptime : epoch_nanos(), now, uptime};
}

CpuTime process_cpu_time() {
  if (is_seeded()) return {seeded::scheduler->total_work(), 0};
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return {timeval_nanos(usage.ru_utime), timeval_nanos(usage.ru_stime)};
}

}  // namespace tenure::platform
