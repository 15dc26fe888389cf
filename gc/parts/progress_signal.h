#pragma once

#include <atomic>
#include <climits>
#include <cstdint>

#include "platform/futex.h"
#include "platform/thread.h"

namespace tenure::gc {

// Lets collector threads wait for a condition that another will make true, usually within microseconds. A waiter spins,
// then offers its processor to the thread that it is waiting for, and only then sleeps.
class ProgressSignal {
 public:
  // The condition must read, and the announcer must write, with sequentially consistent atomics. Then either the waiter
  // sees the change, or the announcer sees the waiter.
  template <class Condition>
  void await(const Condition& holds) {
    constexpr int kRounds = 16, kSpinsPerRound = 64;
    for (int round = 0; round < kRounds; ++round) {
      for (int spin = 0; spin < kSpinsPerRound; ++spin) {
        if (holds()) return;
        platform::spin_pause();
      }
      platform::yield();
    }
    ++sleepers_;
    for (uint32_t seen = announcements_; !holds(); seen = announcements_) platform::futex_wait(announcements_, seen);
    --sleepers_;
  }

  void announce(int threads = INT_MAX) {
    if (sleepers_ == 0) return;
    ++announcements_;
    platform::futex_wake(announcements_, threads);
  }

 private:
  std::atomic<uint32_t> announcements_{0}, sleepers_{0};
};

}  // namespace tenure::gc
