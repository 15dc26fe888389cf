#pragma once

#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// JLS 5.1.2, or no conversion at all. Both types are primitive.
bool widens_to(BasicType from, BasicType to);

// As reflection converts an argument or an array element. Both throw IllegalArgumentException.
Value widen(JavaThread& thread, Value value, BasicType from, BasicType to);
Value unbox_and_widen(JavaThread& thread, Object* box, BasicType to);

[[noreturn]] void throw_argument_mismatch(JavaThread& thread);

}  // namespace tenure::runtime::jdk
