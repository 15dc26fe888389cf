#include "platform/kernel.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "platform/clock.h"
#include "platform/futex.h"

namespace tenure::platform::kernel {

int64_t read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * kNanosPerSecond + now.tv_nsec;
}

bool futex_wait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t deadline_nanos) {
  const timespec deadline{deadline_nanos / kNanosPerSecond, deadline_nanos % kNanosPerSecond};
  const int saved_errno = errno;  // The JDK's natives read errno after calls that may wait here.
  const bool timed_out =
      syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, expected,
              deadline_nanos == kNoDeadline ? nullptr : &deadline, nullptr, FUTEX_BITSET_MATCH_ANY) != 0 &&
      errno == ETIMEDOUT;
  errno = saved_errno;
  return !timed_out;
}

void futex_wake(const std::atomic<uint32_t>* word, int threads) {
  syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, threads, nullptr, nullptr, 0);
}

std::string read_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::string text;
  std::array<char, 1024> chunk{};
  for (ssize_t got = 0; (got = read(file, chunk.data(), chunk.size())) > 0;) text.append(chunk.data(), got);
  close(file);
  return text;
}

}  // namespace tenure::platform::kernel
