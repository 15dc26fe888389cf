#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>
#include <vector>

#include "gc/mutator.h"
#include "gc/reporter.h"
#include "platform/sync.h"

namespace tenure::gc {

// The Mutators of a heap, and the protocol that stops them.
//
// A pause sets kHeld in every Mutator's state. One that was safe already is stopped by that alone, since it cannot
// leave the safe state while it is held. One that was running is asked to poll, and reports when it next becomes safe.
// There is no separate VM thread: whoever needs the pause does its work, so a program with one running thread pays no
// wake-up.
class Safepoints {
 public:
  explicit Safepoints(Reporter& reporter) : reporter_(reporter) {}

  const std::vector<Mutator*>& mutators() const { return mutators_; }  // While holding a PauseLock.
  size_t mutator_count() const { return mutator_count_; }              // At any time.

  // Waits until every other Mutator has polled or been safe, and so has left any barrier that it was in. Stops nobody.
  void handshake();
  void finish_root_visits();  // All that were deferred. Stops nobody.

 private:
  friend class Mutator;
  friend class PauseLock;
  friend class StoppedWorld;

  void add(Mutator& mutator);
  void remove(Mutator& mutator);

  void take_turn();
  void end_turn();
  void stop_others();
  void release_others();
  void report_stopped();
  void wait_for_release(Mutator& self);

  Reporter& reporter_;
  std::atomic<size_t> mutator_count_{0};

  // Guarded by the PauseLock.
  std::vector<Mutator*> mutators_;
  bool stopped_ = false;
  int64_t last_release_uptime_ = 0;

  platform::Mutex mutex_;  // Guards what follows.
  platform::Condition turn_ended_, released_, settled_;
  uint64_t next_ticket_ = 0, serving_ticket_ = 0;
  int still_running_ = 0;  // Held, but not yet safe.
  int sleepers_ = 0;       // Inside wait_for_release().
};

// The right to pause, granted first come, first served. While it is held, nobody else pauses, attaches or detaches.
// A running Mutator waits for it in the safe state, so objects may move. Nests.
class PauseLock {
 public:
  explicit PauseLock(Safepoints& safepoints);
  ~PauseLock();
  PauseLock(const PauseLock&) = delete;
  PauseLock& operator=(const PauseLock&) = delete;

 private:
  Safepoints& safepoints_;
};

// While this exists, every Mutator but the calling thread is safe. Any thread may make one. Nests.
class StoppedWorld {
 public:
  StoppedWorld(Safepoints& safepoints, std::string_view name);
  ~StoppedWorld();
  StoppedWorld(const StoppedWorld&) = delete;
  StoppedWorld& operator=(const StoppedWorld&) = delete;

 private:
  Safepoints& safepoints_;
  PauseLock lock_;
  std::string_view name_;
  bool outermost_;
  int64_t requested_uptime_ = 0, reached_uptime_ = 0;
};

}  // namespace tenure::gc
