#include "platform/futex.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

#include "platform/clock.h"

namespace tenure::platform {

bool futex_wait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t deadline_nanos) {
  if (deadline_nanos <= 0) return false;
  const timespec deadline{deadline_nanos / kNanosPerSecond, deadline_nanos % kNanosPerSecond};
  const int saved_errno = errno;  // The JDK's natives read errno after calls that may wait here.
  const bool timed_out =
      syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, expected,
              deadline_nanos == kNoDeadline ? nullptr : &deadline, nullptr, FUTEX_BITSET_MATCH_ANY) != 0 &&
      errno == ETIMEDOUT;
  errno = saved_errno;
  return !timed_out;
}

void futex_wake(const std::atomic<uint32_t>& word, int threads) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, threads, nullptr, nullptr, 0);
}

}  // namespace tenure::platform
