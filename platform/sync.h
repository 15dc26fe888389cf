#pragma once

#include <cstdint>

namespace tenure::platform {

// Every wait in the VM goes through these types, so that a seeded run can decide who runs next.

// Works with std::lock_guard and std::unique_lock. Not recursive.
class Mutex {
 public:
  void lock();
  bool try_lock();
  void unlock();
};

// Waits may wake for no reason.
class Condition {
 public:
  void wait(Mutex& held);
  bool wait_until(Mutex& held, int64_t deadline_nanos);  // On the monotonic_nanos() clock. False once it has passed.
  void notify_one();
  void notify_all();
};

// One permit, as in java.util.concurrent.locks.LockSupport. Only one thread parks on it.
class Parker {
 public:
  void park();
  bool park_until(int64_t deadline_nanos);
  void unpark();
};

}  // namespace tenure::platform
