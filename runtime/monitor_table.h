#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "platform/sync.h"
#include "runtime/java_thread.h"

namespace tenure::runtime {

// A thread in one of a monitor's queues. It lives on that thread's C++ stack.
struct MonitorWaiter {
  enum class State {
    kAwaitingNotify,
    kAwaitingLock,
    kWokenAlone,    // Out of the queues, and free to compete for the lock.
    kWokenLeading,  // The same, but others are still queued: it must take the lock as inflated.
  };
  bool is_woken() const { return state >= State::kWokenAlone; }

  JavaThread& thread;
  std::atomic<State> state;  // Written under the table's lock. Once woken, the waiter may be gone at any moment.
};

// The queues of one object. They exist only while a thread is in them.
struct Monitor {
  uint32_t hash;
  gc::AnySlot* object;  // A strong root, which keeps alive nothing that the waiters would not.
  std::list<MonitorWaiter*> entering, waiting;
};

// Exclusive use of an object's Monitor, which is found by identity hash, so objects move without the table knowing.
// It holds a mutex: the thread must not poll, wait or allocate meanwhile.
class MonitorAccess {
 public:
  MonitorAccess(JavaThread& thread, Object* object);
  ~MonitorAccess();  // Frees an idle monitor.
  MonitorAccess(const MonitorAccess&) = delete;
  MonitorAccess& operator=(const MonitorAccess&) = delete;

  Monitor* find() const { return monitor_ != bucket_.monitors.end() ? &*monitor_ : nullptr; }
  Monitor& find_or_make();

 private:
  struct alignas(64) Bucket {
    platform::Mutex mutex;
    std::list<Monitor> monitors;
  };
  static Bucket& bucket_for(uint32_t hash);

  Object* object_;
  uint32_t hash_;
  Bucket& bucket_;
  std::lock_guard<platform::Mutex> lock_;
  std::list<Monitor>::iterator monitor_;
};

}  // namespace tenure::runtime
