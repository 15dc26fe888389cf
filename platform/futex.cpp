#include "platform/futex.h"

#include "platform/kernel.h"
#include "platform/seeded/scheduler.h"

namespace tenure::platform {

bool futex_wait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t deadline_nanos) {
  if (deadline_nanos <= 0) return false;
  if (is_seeded()) return seeded::scheduler->wait(word, expected, deadline_nanos);
  return kernel::futex_wait(word, expected, deadline_nanos);
}

void futex_wake(const std::atomic<uint32_t>& word, int threads) {
  if (is_seeded()) return seeded::scheduler->wake(word, threads);
  kernel::futex_wake(&word, threads);
}

void futex_wake_from_signal(const std::atomic<uint32_t>& word) {
  if (is_seeded()) return seeded::scheduler->note_signal();
  kernel::futex_wake(&word, 1);
}

}  // namespace tenure::platform
