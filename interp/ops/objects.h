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

// Both type tests hold b against `cls`. Against an interface that is a search, so `imm` remembers a shape that passed.
TENURE_INLINE bool surely_passes(Cursor& at, const Object* object) {
  const gc::ShapeIndex shape = object->header().shape();
  return shape == static_cast<gc::ShapeIndex>(std::atomic_ref(at.pc->imm).load(std::memory_order_relaxed)) ||
         Class::of_shape(shape).is_plainly_subtype_of(*at.pc->cls);
}

// Remembers one shape and no more: a site that kept changing it would have threads fight over the cache line.
TENURE_INLINE bool passes_search(Cursor& at) {
  const gc::ShapeIndex shape = at.b<Object*>()->header().shape();
  if (!Class::of_shape(shape).is_subtype_of(*at.pc->cls)) return false;
  const std::atomic_ref remembered(at.pc->imm);
  if (remembered.load(std::memory_order_relaxed) == static_cast<int32_t>(at.pc->cls->shape())) {
    remembered.store(static_cast<int32_t>(shape), std::memory_order_relaxed);
  }
  return true;
}

struct CheckCast {
  struct Thorough {
    TENURE_INLINE static Flow run(Cursor& at) { return passes_search(at) ? at.next() : Cursor::divert(slow::bad_cast); }
  };
  TENURE_INLINE static Flow run(Cursor& at) {
    const auto* object = at.b<Object*>();
    if (object != nullptr && !surely_passes(at, object)) [[unlikely]]
      return Cursor::divert(handler<Thorough>);
    return at.next();
  }
};

struct InstanceOf {
  struct Thorough {
    TENURE_INLINE static Flow run(Cursor& at) { return at.give(passes_search(at)); }
  };
  TENURE_INLINE static Flow run(Cursor& at) {
    const auto* object = at.b<Object*>();
    if (object == nullptr) return at.give(false);
    if (surely_passes(at, object)) return at.give(true);
    if (Class::of(object).is_plainly_unrelated_to(*at.pc->cls)) return at.give(false);
    return Cursor::divert(handler<Thorough>);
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
