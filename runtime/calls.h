#pragma once

#include <array>
#include <type_traits>

#include "runtime/java_thread.h"
#include "runtime/member.h"

namespace tenure::runtime {

// Calls exactly this Java method, receiver first. Arguments are Handles, nullptr or Java's primitive types; never an
// Object*, which the evaluation of the next argument could leave stale.
template <class Result = void, class... Arguments>
Result call(JavaThread& thread, Method& method, Arguments... arguments) {
  std::array<Value, 2 * sizeof...(Arguments)> slots;
  size_t used = 0;
  [[maybe_unused]] const auto push = [&]<class T>(T argument) {
    if constexpr (std::is_same_v<T, Handle>) {
      slots[used++] = Value::of(argument.get());
    } else if constexpr (std::is_null_pointer_v<T>) {
      slots[used++] = Value();
    } else {
      static_assert(std::is_arithmetic_v<T>);
      slots[used] = Value::of(argument);
      used += sizeof(T) == 8 ? 2 : 1;
    }
  };
  (push(arguments), ...);
  [[maybe_unused]] const Value result = thread.stack().call(method, {slots.data(), used});
  if constexpr (!std::is_void_v<Result>) return result.template as<Result>();
}

}  // namespace tenure::runtime
