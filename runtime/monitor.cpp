// Java's monitors (JLS 17.1 and 17.2), in three parts:
//
//   the header's lock bits   kUnlocked, kThin (held), or kInflated (held, and its release must wake someone)
//   the owner's LockStack    who holds it, and how many times
//   a Monitor in a table     the queues, only for as long as a thread is in them
//
// This is the three-state lock of Drepper's "Futexes Are Tricky", with the queues kept aside as in WebKit's parking
// lot. Unlike in HotSpot, the lock itself never leaves the header, so there is nothing to deflate later, and a running
// thread takes a contended lock with the same one compare-and-swap as any other.
//
// The invariant: while a thread is queued to enter, either the header says kInflated, or a woken thread is on its way
// to make it so. A release wakes one thread and hands nothing over, so the lock never idles while that one gets going.

#include "runtime/monitor.h"

#include "platform/thread.h"
#include "runtime/exceptions.h"
#include "runtime/monitor_table.h"
#include "runtime/waiting.h"

namespace tenure::runtime {
namespace {

using LockBits = gc::Header::Lock;
using WaiterState = MonitorWaiter::State;

// Gives the bits that were there. Retries, because another thread may be installing a hash.
LockBits exchange_lock_bits(Object* object, LockBits bits) {
  for (;;) {
    const gc::Header header = object->header();
    if (object->replace_header(header, header.with_lock(bits))) return header.lock();
  }
}

// Most locks are held for less time than a sleep takes. Backing off leaves the header's cache line with the owner.
bool spin_for_lock(Object* object, LockBits held_as) {
  static const int longest_pause = platform::processor_count() > 1 ? 256 : 0;
  for (int pause = 4;; pause *= 2) {
    const gc::Header header = object->header();
    if (header.lock() == LockBits::kUnlocked && object->replace_header(header, header.with_lock(held_as))) return true;
    if (pause > longest_pause) return false;
    for (int i = 0; i < pause; ++i) platform::spin_pause();
  }
}

// Takes the lock after all, or joins the queue. Marking and joining are one step under the table's lock; otherwise:
//   A marks the header;  the owner releases, and finds the queue empty;  A joins it, and sleeps for ever.
bool lock_or_enqueue(MonitorWaiter& waiter, Object* object, bool had_a_turn) {
  MonitorAccess access(waiter.thread, object);
  if (exchange_lock_bits(object, LockBits::kInflated) == LockBits::kUnlocked) return true;
  std::list<MonitorWaiter*>& queue = access.find_or_make().entering;
  waiter.state = WaiterState::kAwaitingLock;
  queue.insert(had_a_turn ? queue.begin() : queue.end(), &waiter);
  return false;
}

// For a thread that is not the owner, and is either woken or queued to enter.
void acquire_lock(MonitorWaiter& waiter, Handle object, bool had_a_turn) {
  for (;; had_a_turn = true) {
    if (!waiter.is_woken()) {
      const WaitScope blocked(waiter.thread, ThreadStatus::kBlocked, object);
      while (!waiter.is_woken()) await_event(waiter.thread);
    }
    const LockBits held_as = waiter.state == WaiterState::kWokenLeading ? LockBits::kInflated : LockBits::kThin;
    if (spin_for_lock(object.get(), held_as) || lock_or_enqueue(waiter, object.get(), had_a_turn)) return;
  }
}

void release_lock(JavaThread& thread, Object* object) {
  if (exchange_lock_bits(object, LockBits::kUnlocked) != LockBits::kInflated) return;
  Doorbell* successor = nullptr;
  {
    const MonitorAccess access(thread, object);
    Monitor* monitor = access.find();
    if (monitor == nullptr || monitor->entering.empty()) return;
    MonitorWaiter& next = *monitor->entering.front();
    monitor->entering.pop_front();
    successor = &next.thread.doorbell();
    next.state = monitor->entering.empty() ? WaiterState::kWokenAlone : WaiterState::kWokenLeading;
  }
  successor->event.unpark();
}

// After a timeout or an interrupt. False if a notification came first, which the thread must then honour:
//   B's wait is interrupted;  A's notify() picks B;  B throws InterruptedException, and C, also waiting, never wakes.
bool leave_wait_set(MonitorWaiter& waiter, Object* object) {
  if (waiter.state != WaiterState::kAwaitingNotify) return false;
  const MonitorAccess access(waiter.thread, object);
  if (waiter.state != WaiterState::kAwaitingNotify) return false;
  access.find()->waiting.remove(&waiter);
  waiter.state = WaiterState::kWokenAlone;
  return true;
}

void require_monitor_owner(JavaThread& thread, Object* object) {
  if (!holds_monitor(thread, object)) {
    throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
  }
}

}  // namespace

void enter_monitor(JavaThread& thread, Handle object) {
  LockStack& locks = thread.locks();
  if (locks.is_full()) locks.grow();
  if (try_enter_monitor(thread, object.get())) return;
  const bool nested = holds_monitor(thread, object.get());
  if (!nested) {
    MonitorWaiter waiter{thread, WaiterState::kWokenAlone};
    acquire_lock(waiter, object, false);
  }
  locks.push(object.get(), nested);
}

bool exit_monitor(JavaThread& thread, Object* object) {
  LockStack::Entry* entry = thread.locks().find(object);
  if (entry == nullptr) return false;
  if (!entry->nested) release_lock(thread, object);
  thread.locks().remove(entry);
  return true;
}

bool holds_monitor(JavaThread& thread, Object* object) {
  return object->header().lock() != LockBits::kUnlocked && thread.locks().find(object) != nullptr;
}

void exit_all_monitors(JavaThread& thread) {
  while (Object* object = thread.locks().top().object) exit_monitor(thread, object);
}

// The lock stack keeps its entries throughout, so the count of nested entries needs no saving.
void wait_on_monitor(JavaThread& thread, Handle object, int64_t timeout_millis) {
  check_timeout(thread, timeout_millis);
  require_monitor_owner(thread, object.get());
  throw_if_interrupted(thread);

  const bool timed = timeout_millis != 0;
  const int64_t deadline = timed ? deadline_after_millis(timeout_millis) : platform::kNoDeadline;
  MonitorWaiter waiter{thread, WaiterState::kAwaitingNotify};
  bool notified = false;
  {
    const WaitScope waiting(thread, timed ? ThreadStatus::kTimedWaiting : ThreadStatus::kWaiting, object);
    MonitorAccess(thread, object.get()).find_or_make().waiting.push_back(&waiter);
    release_lock(thread, object.get());
    while (waiter.state == WaiterState::kAwaitingNotify && !is_interrupted(thread) && await_event(thread, deadline)) {
    }
    notified = !leave_wait_set(waiter, object.get());
  }
  acquire_lock(waiter, object, true);
  if (!notified) throw_if_interrupted(thread);
}

// Waking a thread now would only have it find the lock held, so it moves to the other queue asleep.
void notify_monitor(JavaThread& thread, Object* object, Notify whom) {
  require_monitor_owner(thread, object);
  if (object->header().hash() == 0) return;  // So nobody has ever waited on it.
  const MonitorAccess access(thread, object);
  Monitor* monitor = access.find();
  if (monitor == nullptr) return;
  while (!monitor->waiting.empty()) {
    MonitorWaiter& waiter = *monitor->waiting.front();
    monitor->entering.splice(monitor->entering.end(), monitor->waiting, monitor->waiting.begin());
    set_status(waiter.thread.shared_object(), ThreadStatus::kBlocked);
    waiter.state = WaiterState::kAwaitingLock;
    exchange_lock_bits(object, LockBits::kInflated);
    if (whom == Notify::kOne) break;
  }
}

int32_t identity_hash(JavaThread& thread, Object* object) {
  for (;;) {
    const gc::Header header = object->header();
    if (header.hash() != 0) return static_cast<int32_t>(header.hash());
    object->replace_header(header, header.with_hash(thread.next_identity_hash()));
  }
}

}  // namespace tenure::runtime
