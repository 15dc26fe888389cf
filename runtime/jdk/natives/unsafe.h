#pragma once

#include <bit>
#include <cstdint>

#include "runtime/class.h"
#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// Unsafe names memory by an object and an offset into it, or by null and an address.
template <class T>
T* unsafe_address(Object* base, int64_t offset) {
  return std::bit_cast<T*>(std::bit_cast<uintptr_t>(base) + offset);
}

// An instance on which no constructor has run. Initialises the class. Throws InstantiationException.
Object* allocate_instance(JavaThread& thread, Class& cls);

}  // namespace tenure::runtime::jdk
