// Where the real world reaches into a seeded run: calls that block in the kernel, threads that native code starts,
// and signals. A watchdog thread, which takes no turns, keeps the run going when the thread with the turn cannot.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>

#include "platform/clock.h"
#include "platform/futex.h"
#include "platform/kernel.h"
#include "platform/seeded/scheduler.h"

namespace tenure::platform::seeded {
namespace {

// How long the thread with the turn may block: long enough for a slow reader to drain a pipe, until the run has
// ceased to repeat and there is nothing left to lose.
constexpr int64_t patience(bool run_repeats) { return (run_repeats ? 250 : 1) * kNanosPerMilli; }

// Asleep, as opposed to computing, waiting for a processor or waiting for the disk, all of which end by themselves.
bool sleeps_in_kernel(pid_t thread) {
  const std::string status = kernel::read_file(fmt::format("/proc/self/task/{}/stat", thread));  // "id (name) S ..."
  const size_t name_end = status.rfind(')');
  return name_end != std::string::npos && status.compare(name_end, 3, ") S") == 0;
}

}  // namespace

void Scheduler::watch() {
  Lock lock(mutex_);
  while (!stopping_) {
    const uint32_t rings = watchdog_bell_;
    const int64_t real_now = kernel::read_clock();
    if (running_ != nullptr) evict_if_stuck(lock, real_now);
    if (running_ == nullptr) wake_signalled(outside_time());
    resume_if_idle();

    int64_t next_look = real_now + std::max(patience(repeats_) / 10, kNanosPerMilli / 2);
    if (running_ == nullptr) {
      const Player* next = lineup_.first();
      next_look = next != nullptr ? real_now + real_pause_before(*next) : kNoDeadline;
    }
    lock.unlock();
    kernel::futex_wait(watchdog_bell_, rings, next_look);
    lock.lock();
  }
}

// A call that keeps nobody waiting, such as a lone thread's read from the terminal, keeps the turn however long it is.
void Scheduler::evict_if_stuck(Lock& lock, int64_t real_now) {
  bool stuck = std::exchange(entries_seen_, entries_) == entries_;
  if (stuck && repeats_ && !signalled_) {
    const pid_t thread = running_->kernel_id;
    lock.unlock();  // Or it might be asleep for want of this very lock.
    stuck = sleeps_in_kernel(thread);
    lock.lock();
  }
  if (!stuck || entries_seen_ != entries_) stuck_since_ = real_now;
  const int64_t stuck_for = real_now - stuck_since_;
  if (running_ == nullptr || stuck_for < patience(repeats_)) return;

  if (signalled_) {
    repeats_ = false;  // Whoever sent it knows that.
    wake_signalled(frontier_);
  }
  const Player* next = lineup_.first();
  if (next == nullptr || next->due > frontier_ + stuck_for) return;
  stop_repeating("A native call blocked, so other threads went on without it.");
  running_->away = true;
  ++players_away_;
  vacate();
  idle_since_ = stuck_since_;
}

void Scheduler::come_back(Player& self) {
  lineup_.add_ready(self, std::max(self.clock, outside_time()));
  self.away = false;
  --players_away_;
  resume_if_idle();
}

void Scheduler::note_outsider() {
  stop_repeating("A thread that native code started has entered the VM.");
  has_outsiders_ = true;
}

void Scheduler::stop_repeating(std::string_view cause) {
  if (!std::exchange(repeats_, false)) return;
  std::fputs(fmt::format("Warning: {} This run may not repeat, despite -XX:Seed.\n", cause).c_str(), stderr);
}

bool Scheduler::wait_as_outsider(Lock& lock, const FutexWord& word, uint32_t expected, int64_t deadline) {
  const int64_t span = std::max<int64_t>(deadline - outside_time(), 0);
  lock.unlock();
  if (kernel::futex_wait(word, expected, span < kNoDeadline / 2 ? kernel::read_clock() + span : kNoDeadline)) {
    return true;
  }
  lock.lock();
  last_reading_ = std::max(last_reading_, deadline);
  return false;
}

// The handler may have interrupted the holder of the lock, so the waking is left for the next hand-over.
void Scheduler::note_signal() {
  signalled_ = true;
  ring_watchdog();
}

void Scheduler::wake_signalled(int64_t now) {
  if (!signalled_ || !signalled_.exchange(false)) return;
  for (Player* player : lineup_.waiting_on_changed_words()) make_ready(*player, now);
}

// The virtual time of something that comes from outside.
int64_t Scheduler::outside_time() {
  if (running_ == nullptr && follows_real_time()) {
    const int64_t real_now = kernel::read_clock();
    if (idle_since_ != 0) frontier_ += real_now - idle_since_;
    idle_since_ = real_now;
  }
  return frontier_;
}

// A jump in time is usually instant. But while a thread is out in the real world, a timeout that fired at once would
// give it no chance. And in a deadlock, housekeeping threads time out for ever and wake nobody, which should not
// keep a processor busy.
int64_t Scheduler::real_pause_before(const Player& next) const {
  constexpr int64_t kInstantJumps = 2000, kLongestQuietPause = 100 * kNanosPerMilli;
  if (next.word == nullptr || (!follows_real_time() && jumps_since_wake_ < kInstantJumps)) return 0;
  const int64_t jump = next.due - frontier_;
  const int64_t paused = idle_since_ != 0 ? kernel::read_clock() - idle_since_ : 0;
  return (follows_real_time() ? jump : std::min(jump, kLongestQuietPause)) - paused;
}

void Scheduler::resume_if_idle() {
  if (running_ != nullptr) return;
  if (const Player* next = choose_next()) {
    kernel::futex_wake(&next->gate, 1);
    ring_watchdog();
  }
}

void Scheduler::ring_watchdog() {
  ++watchdog_bell_;
  kernel::futex_wake(&watchdog_bell_, 1);
}

}  // namespace tenure::platform::seeded
