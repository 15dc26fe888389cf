#pragma once

#include <atomic>

#include "interp/ops/cursor.h"
#include "runtime/monitor.h"
#include "runtime/objects.h"

// Allocation, type tests and locks.
namespace tenure::interp::ops {

// a = new `cls`. `imm` is its size.
struct New {
  TENURE_INLINE static Flow run(Cursor& at) {
    Object* object = runtime::try_new_object(at.thread, at.pc->cls->shape(), static_cast<uint32_t>(at.pc->imm));
    if (object == nullptr) [[unlikely]]
      return Cursor::divert(slow::new_object);
    return at.give(object);
  }
};

// a = an array of class `cls` and length b.
struct NewArray {
  TENURE_INLINE static Flow run(Cursor& at) {
    const Class& cls = *at.pc->cls;
    Array* array = runtime::try_new_array(at.thread, cls.shape(), cls.element_shift(), at.b<int32_t>());
    if (array == nullptr) [[unlikely]]
      return Cursor::divert(slow::new_array);
    return at.give(array);
  }
};

// Both test b against `cls`. A test against an interface is a search, so `imm` remembers a shape that passed it.
TENURE_INLINE bool surely_passes(Cursor& at, const Object* object) {
  const gc::ShapeIndex shape = object->header().shape();
  return shape == static_cast<gc::ShapeIndex>(std::atomic_ref(at.pc->imm).load(std::memory_order_relaxed)) ||
         Class::of_shape(shape).is_plainly_subtype_of(*at.pc->cls);
}

struct CheckCast {
  TENURE_INLINE static Flow run(Cursor& at) {
    const auto* object = at.b<Object*>();
    if (object != nullptr && !surely_passes(at, object)) [[unlikely]]
      return Cursor::divert(slow::check_cast);
    return at.next();
  }
};

struct InstanceOf {
  TENURE_INLINE static Flow run(Cursor& at) {
    const auto* object = at.b<Object*>();
    if (object == nullptr) return at.give(false);
    if (surely_passes(at, object)) return at.give(true);
    if (Class::of(object).is_plainly_unrelated_to(*at.pc->cls)) return at.give(false);
    return Cursor::divert(slow::instance_of);
  }
};

struct Lock {
  TENURE_INLINE static Flow run(Cursor& at) {
    auto* object = at.b<Object*>();
    if (object == nullptr || !runtime::try_enter_monitor(at.thread, object)) [[unlikely]]
      return Cursor::divert(slow::lock);
    return at.next();
  }
};

struct Unlock {
  TENURE_INLINE static Flow run(Cursor& at) {
    auto* object = at.b<Object*>();
    if (object == nullptr || !runtime::try_exit_monitor(at.thread, object)) [[unlikely]]
      return Cursor::divert(slow::unlock);
    return at.next();
  }
};

}  // namespace tenure::interp::ops
