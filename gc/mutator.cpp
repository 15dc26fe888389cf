#include "gc/mutator.h"

#include <mutex>

#include "gc/heap.h"
#include "gc/safepoints.h"
#include "platform/thread.h"

namespace tenure::gc {

Mutator::Mutator(Heap& heap) : heap_(heap) {}
Mutator::~Mutator() = default;

void Mutator::attach() {
  const PauseLock lock(heap_.safepoints());
  heap_.safepoints().add(*this);
  heap_.prepare_barrier(*this);
  state_ = kRunning;
  current_ = this;
  if (platform::is_seeded()) request_poll();
}

void Mutator::detach() {
  const PauseLock lock(heap_.safepoints());
  heap_.retire_buffer(*this);
  heap_.safepoints().remove(*this);
  state_ = kSafe;
  current_ = nullptr;
}

void Mutator::set_stack_limit(uintptr_t limit) {
  uintptr_t no_request = stack_limit_;
  stack_limit_ = limit;
  poll_limit_.compare_exchange_strong(no_request, limit);
}

void Mutator::poll() {
  constexpr int64_t kNanosBetweenPolls = 20;  // A call or one turn of a short loop.
  platform::count_work(kNanosBetweenPolls);
  // A pause sets kHeld and then asks for a poll. If this store wipes out its request, the load below sees kHeld.
  if (!platform::is_seeded()) poll_limit_ = stack_limit_;
  if ((state_ & kAwaited) != 0) {
    enter_safe_state();
    leave_safe_state();
  }
}

void Mutator::report_stopped() {
  state_ &= ~kHandshake;
  heap_.safepoints().report_stopped();
}

void Mutator::wait_for_release() {
  heap_.safepoints().wait_for_release(*this);
  start_root_visit();
}

void Mutator::defer_root_visit(RootVisitor& visitor) {
  deferred_visitor_ = &visitor;
  state_ |= kRootsDeferred;
}

// Until kRootsDeferred is cleared the thread gets no further than this lock, so its newest frames stand still.
void Mutator::start_root_visit() {
  if ((state_ & kRootsDeferred) == 0) return;
  const std::lock_guard lock(starting_root_visit_);
  if ((state_ & kRootsDeferred) == 0) return;
  visit_newest_roots(*deferred_visitor_);
  state_ &= ~kRootsDeferred;
}

void Mutator::finish_root_visit() {
  start_root_visit();
  visit_remaining_roots();
}

}  // namespace tenure::gc
