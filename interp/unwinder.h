#pragma once

#include "interp/stack.h"

namespace tenure::interp {

// JVMS 2.10: moves the top of the stack to the handler of the thread's pending exception, or out to the C++ caller.
void unwind(Stack& stack);

}  // namespace tenure::interp
