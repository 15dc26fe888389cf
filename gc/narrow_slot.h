#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "gc/object.h"

namespace tenure::gc {

// A 4-byte reference: the object's address divided by 8. The heap lies in the lowest 32 GB, so there is no base to add
// and null needs no test. get() and set() carry no barrier, and are for collectors.
struct NarrowSlot {
  static constexpr int kShift = 3;
  static constexpr uintptr_t kAddressLimit = uintptr_t{1} << (32 + kShift);

  static uint32_t encode(const Object* object) {
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(object) >> kShift);
  }
  static Object* decode(uint32_t bits) { return std::bit_cast<Object*>(uintptr_t{bits} << kShift); }

  Object* get() const { return decode(bits); }
  void set(const Object* object) { bits = encode(object); }
  std::atomic_ref<uint32_t> atomic() { return std::atomic_ref(bits); }

  uint32_t bits;
};

static_assert(sizeof(NarrowSlot) == 4 && size_t{1} << NarrowSlot::kShift == kObjectAlignment);

}  // namespace tenure::gc
