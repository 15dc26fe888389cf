#include "platform/thread_clock.h"

#include <pthread.h>

#include <algorithm>

#include "platform/kernel.h"
#include "platform/seeded/scheduler.h"

namespace tenure::platform {

ThreadClock::ThreadClock() : player_(seeded::Scheduler::current()) { pthread_getcpuclockid(pthread_self(), &id_); }

int64_t ThreadClock::total_nanos() const {
  return player_ != nullptr ? seeded::scheduler->work_of(*player_) : kernel::read_clock(id_);
}

int64_t ThreadClock::user_nanos() const {
  if (player_ != nullptr) return total_nanos();
  // In Linux, the low two bits of a processor clock's id choose what it counts. User time goes by whole ticks.
  constexpr clockid_t kKindMask = 3, kUserOnly = 1;
  return std::min(kernel::read_clock((id_ & ~kKindMask) | kUserOnly), total_nanos());
}

}  // namespace tenure::platform
