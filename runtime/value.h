#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "classfile/descriptor.h"
#include "gc/object.h"

namespace tenure::runtime {

using classfile::BasicType;
using gc::Array;
using gc::Object;

// One local, operand or argument. A long or a double lies in the first of its two slots.
// It is always written whole: a wide load after a narrow store stalls the processor.
class Value {
 public:
  constexpr Value() = default;

  // Java's types are bool, int8_t, uint16_t (char), int16_t, int32_t, int64_t, float, double and Object*.
  template <class T>
  static Value of(T value) {
    if constexpr (std::is_pointer_v<T>) {
      return Value(reinterpret_cast<uintptr_t>(value));
    } else if constexpr (sizeof(T) == 8) {
      return Value(std::bit_cast<uint64_t>(value));
    } else if constexpr (sizeof(T) == 4) {
      return Value(std::bit_cast<uint32_t>(value));
    } else {
      return of<int32_t>(value);
    }
  }

  template <class T>
  T as() const {
    if constexpr (sizeof(T) == 8) {
      return std::bit_cast<T>(bits_);
    } else if constexpr (std::is_same_v<T, float>) {
      return std::bit_cast<float>(static_cast<uint32_t>(bits_));
    } else {
      return static_cast<T>(static_cast<int32_t>(bits_));
    }
  }

  Object*& root() { return reinterpret_cast<Object*&>(bits_); }

 private:
  constexpr explicit Value(uint64_t bits) : bits_(bits) {}
  uint64_t bits_ = 0;
};

}  // namespace tenure::runtime
