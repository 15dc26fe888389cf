#pragma once

#include <cstdint>

#include "runtime/value.h"

// The files here put C++ in front of the library's hottest loops, as HotSpot's compilers do with their intrinsics. Each
// shortcut allocates what the bytecode would, and declines whenever that would throw, so a program cannot tell.

namespace tenure::runtime::jdk {

// How an array holds its items. A UTF-16 string's chars take two elements of a byte[] each.
template <class T, int kElementsPerItem = 1>
struct ArrayOf {
  using Item = T;

  static int32_t size(const Array* array) { return array->length() / kElementsPerItem; }

  // Null unless the array exists and holds `count` items from `start`.
  static T* range(Array* array, int64_t start, int64_t count) {
    if (array == nullptr || (start | count) < 0 || start + count > size(array)) return nullptr;
    return array->elements<T>() + start;
  }
};

using Latin1Bytes = ArrayOf<uint8_t>;
using Utf16Bytes = ArrayOf<uint16_t, 2>;
using CharArray = ArrayOf<uint16_t>;

}  // namespace tenure::runtime::jdk
