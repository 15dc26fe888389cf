#include "gc/reference_state.h"

#include <mutex>
#include <utility>

namespace tenure::gc {

bool PendingReferences::any() {
  const std::lock_guard lock(mutex_);
  return any_;
}

Object* PendingReferences::take() {
  const std::lock_guard lock(mutex_);
  any_ = false;
  return std::exchange(head_, nullptr);
}

void PendingReferences::await(Mutator& self) {
  const SafeRegion safe(self);
  const std::lock_guard lock(mutex_);
  while (!any_) announced_.wait(mutex_);
}

void PendingReferences::announce() {
  const std::lock_guard lock(mutex_);
  any_ = true;
  announced_.notify_all();
}

}  // namespace tenure::gc
