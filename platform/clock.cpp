#include "platform/clock.h"

#include <sys/resource.h>

#include <ctime>

namespace tenure::platform {
namespace {

int64_t read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * kNanosPerSecond + now.tv_nsec;
}

int64_t timeval_nanos(const timeval& time) { return time.tv_sec * kNanosPerSecond + time.tv_usec * 1000; }

const int64_t kStartNanos = read_clock(CLOCK_MONOTONIC);

}  // namespace

int64_t monotonic_nanos() { return read_clock(CLOCK_MONOTONIC); }
int64_t uptime_nanos() { return monotonic_nanos() - kStartNanos; }
int64_t epoch_nanos() { return read_clock(CLOCK_REALTIME); }

CpuTime process_cpu_time() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return {timeval_nanos(usage.ru_utime), timeval_nanos(usage.ru_stime)};
}

}  // namespace tenure::platform
