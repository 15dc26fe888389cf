#include "platform/thread_clock.h"

#include <pthread.h>

#include <algorithm>

#include "platform/clock.h"

namespace tenure::platform {
namespace {

int64_t read_thread_clock(clockid_t id) {
  timespec time{};
  clock_gettime(id, &time);
  return time.tv_sec * kNanosPerSecond + time.tv_nsec;
}

}  // namespace

ThreadClock::ThreadClock() { pthread_getcpuclockid(pthread_self(), &id_); }

int64_t ThreadClock::total_nanos() const { return read_thread_clock(id_); }

int64_t ThreadClock::user_nanos() const {
  // In Linux, the low two bits of a processor clock's id choose what it counts. User time goes by whole ticks.
  constexpr clockid_t kKindMask = 3, kUserOnly = 1;
  return std::min(read_thread_clock((id_ & ~kKindMask) | kUserOnly), total_nanos());
}

}  // namespace tenure::platform
