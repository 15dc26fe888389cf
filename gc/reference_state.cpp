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

const Object* PendingReferences::peek() {
  const std::lock_guard lock(mutex_);
  return head_;
}

void PendingReferences::prepend(Object* first, const std::function<void(Object*)>& link_last) {
  const std::lock_guard lock(mutex_);
  link_last(std::exchange(head_, first));
  any_ = true;
  announced_.notify_all();
}

}  // namespace tenure::gc
