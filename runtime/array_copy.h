#pragma once

#include <cstring>

#include "runtime/objects.h"

// Copying between arrays, which may overlap. The caller has checked the bounds and the element types.

namespace tenure::runtime {

// A pause waits for every thread, so none may copy much without polling.
inline int32_t elements_between_polls(const Class& array_class) {
  constexpr int32_t kBytesBetweenPolls = 128 << 10;
  return kBytesBetweenPolls >> array_class.element_shift();
}

inline void copy_without_polling(Array* from, int32_t from_index, Array* to, int32_t to_index, int32_t count) {
  const Class& cls = Class::of(to);
  const int shift = cls.element_shift();
  std::byte* source = from->elements<std::byte>() + (static_cast<size_t>(from_index) << shift);
  std::byte* target = to->elements<std::byte>() + (static_cast<size_t>(to_index) << shift);
  if (shift < 2 || cls.component()->is_primitive()) {
    std::memmove(target, source, static_cast<size_t>(count) << shift);
  } else if (count > 0) {
    vm.access->copy(reinterpret_cast<gc::AnySlot*>(target), reinterpret_cast<gc::AnySlot*>(source), count);
  }
}

// A copy to higher indexes starts from the end, so that no chunk overwrites what a later one must read.
inline void copy_in_chunks(JavaThread& thread, Handle from, int32_t from_index, Handle to, int32_t to_index,
                           int32_t count) {
  const int32_t most = elements_between_polls(Class::of(to.get()));
  const bool backwards = from.get() == to.get() && to_index > from_index;
  for (int32_t left = count; left > 0;) {
    const int32_t chunk = left < most ? left : most;
    const int32_t offset = backwards ? left - chunk : count - left;
    copy_without_polling(from.array(), from_index + offset, to.array(), to_index + offset, chunk);
    left -= chunk;
    if (thread.poll_requested()) thread.poll();
  }
}

}  // namespace tenure::runtime
