#include "gc/mutator.h"

#include "gc/heap.h"
#include "gc/safepoints.h"
#include "platform/thread.h"

namespace tenure::gc {

Mutator::Mutator(Heap& heap) : heap_(heap) {}
Mutator::~Mutator() = default;

void Mutator::attach() {
  const PauseLock lock(heap_.safepoints());
  heap_.safepoints().add(*this);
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
  if ((state_ & kHeld) != 0) {
    enter_safe_state();
    leave_safe_state();
  }
}

void Mutator::report_stopped() { heap_.safepoints().report_stopped(); }
void Mutator::wait_for_release() { heap_.safepoints().wait_for_release(*this); }

}  // namespace tenure::gc
