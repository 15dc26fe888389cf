#include "gc/safepoints.h"

#include <algorithm>
#include <mutex>
#include <optional>

#include "platform/clock.h"

namespace tenure::gc {
namespace {

thread_local int pause_lock_depth = 0;

}  // namespace

void Safepoints::add(Mutator& mutator) {
  mutators_.push_back(&mutator);
  ++mutator_count_;
}

void Safepoints::remove(Mutator& mutator) {
  std::erase(mutators_, &mutator);
  --mutator_count_;
}

// Tickets, because a plain lock would let a thread that calls System.gc() in a loop shut the others out.
void Safepoints::take_turn() {
  const std::lock_guard lock(mutex_);
  const uint64_t ticket = next_ticket_++;
  while (serving_ticket_ != ticket) turn_ended_.wait(mutex_);
}

void Safepoints::end_turn() {
  const std::lock_guard lock(mutex_);
  ++serving_ticket_;
  turn_ended_.notify_all();
}

void Safepoints::stop_others() {
  const std::lock_guard lock(mutex_);
  while (sleepers_ > 0) settled_.wait(mutex_);  // Everyone gets to run between two pauses.
  for (Mutator* mutator : mutators_) {
    if (mutator == Mutator::current()) continue;
    if ((mutator->state_.fetch_or(Mutator::kHeld) & Mutator::kSafe) == 0) {
      ++still_running_;
      mutator->request_poll();
    }
  }
  while (still_running_ > 0) settled_.wait(mutex_);
}

void Safepoints::handshake() {
  const PauseLock turn(*this);
  const std::lock_guard lock(mutex_);
  for (Mutator* mutator : mutators_) {
    uint32_t state = mutator->state_;
    while (mutator != Mutator::current() && (state & Mutator::kSafe) == 0) {
      if (!mutator->state_.compare_exchange_strong(state, state | Mutator::kHandshake)) continue;
      ++still_running_;
      mutator->request_poll();
      break;
    }
  }
  while (still_running_ > 0) settled_.wait(mutex_);
}

// Threads may start and end between two stacks. One that ends shifts the later ones down, so going from last to first
// may meet a thread twice but misses none.
void Safepoints::finish_root_visits() {
  for (size_t left = SIZE_MAX; left > 0;) {
    const PauseLock turn(*this);
    left = std::min(left, mutators_.size());
    if (left > 0) mutators_[--left]->finish_root_visit();
  }
}

void Safepoints::release_others() {
  const std::lock_guard lock(mutex_);
  for (Mutator* mutator : mutators_) mutator->state_ &= ~Mutator::kHeld;
  released_.notify_all();
}

void Safepoints::report_stopped() {
  const std::lock_guard lock(mutex_);
  if (--still_running_ == 0) settled_.notify_one();
}

void Safepoints::wait_for_release(Mutator& self) {
  const std::lock_guard lock(mutex_);
  ++sleepers_;
  while ((self.state_ & Mutator::kHeld) != 0) released_.wait(mutex_);
  self.state_ &= ~Mutator::kSafe;  // kHeld is only set under the lock.
  if (--sleepers_ == 0) settled_.notify_one();
}

PauseLock::PauseLock(Safepoints& safepoints) : safepoints_(safepoints) {
  if (pause_lock_depth++ > 0) return;
  std::optional<SafeRegion> safe;
  if (Mutator* self = Mutator::current(); self != nullptr && !self->is_safe()) safe.emplace(*self);
  safepoints_.take_turn();
}

PauseLock::~PauseLock() {
  if (--pause_lock_depth == 0) safepoints_.end_turn();
}

StoppedWorld::StoppedWorld(Safepoints& safepoints, std::string_view name)
    : safepoints_(safepoints), lock_(safepoints), name_(name), outermost_(!safepoints.stopped_) {
  if (!outermost_) return;
  requested_uptime_ = platform::uptime_nanos();
  safepoints_.stop_others();
  safepoints_.stopped_ = true;
  reached_uptime_ = platform::uptime_nanos();
}

StoppedWorld::~StoppedWorld() {
  if (!outermost_) return;
  const int64_t now = platform::uptime_nanos();
  safepoints_.stopped_ = false;
  safepoints_.release_others();
  safepoints_.reporter_.emit(&Listener::on_safepoint, {name_, requested_uptime_ - safepoints_.last_release_uptime_,
                                                       reached_uptime_ - requested_uptime_, now - reached_uptime_});
  safepoints_.last_release_uptime_ = now;
}

}  // namespace tenure::gc
