#pragma once

#include <cstdint>
#include <functional>

#include "gc/barrier.h"
#include "gc/mutator.h"
#include "platform/sync.h"

namespace tenure::gc {

// Where java.lang.ref.Reference keeps the fields that collectors use.
struct ReferenceLayout {
  uint32_t referent, next, discovered;
  uint32_t soft_timestamp;  // SoftReference.timestamp: the soft clock at its last get().
};

// References whose referents were found dead, linked through `discovered`, waiting for the Reference Handler thread.
class PendingReferences {
 public:
  bool any();
  Object* take();
  void await(Mutator& self);

  // The rest is for collectors.
  Object*& head() { return head_; }  // A root. With the world stopped.
  const Object* peek();              // The same, beside the program.
  // Puts a list in front. `link_last` stores its argument in the last one's `discovered`.
  void prepend(Object* first, const std::function<void(Object*)>& link_last);

 private:
  Object* head_ = nullptr;

  platform::Mutex mutex_;
  platform::Condition announced_;
  bool any_ = false;  // A waiter is in the safe state, where it may not look at head_.
};

// What collectors share with java.lang.ref.
struct ReferenceState {
  ReferenceLayout layout{};  // All zero until the VM knows it. Until then, referents are strong.
  PendingReferences pending;

  // SoftReference.clock: the uptime of the last collection, in milliseconds, and the static field that mirrors it.
  int64_t soft_clock = 0;
  AnySlot* soft_clock_holder = nullptr;
  uint32_t soft_clock_offset = 0;
};

}  // namespace tenure::gc
