#pragma once

#include "runtime/value.h"

namespace tenure::runtime {

// A reference that stays good across collections, because it points at a root: a frame's register, or a slot from
// JavaThread::keep(). Any function that takes a JavaThread& may collect, so it takes Handles; the Object* that it
// returns is good until the next such call.
class Handle {
 public:
  Handle() = default;  // Java's null.
  explicit Handle(Object** root) : root_(root) {}

  Object* get() const { return root_ != nullptr ? *root_ : nullptr; }
  Array* array() const { return static_cast<Array*>(get()); }
  Object* operator->() const { return *root_; }
  explicit operator bool() const { return get() != nullptr; }
  Object** root() const { return root_; }

 private:
  Object** root_ = nullptr;
};

}  // namespace tenure::runtime
