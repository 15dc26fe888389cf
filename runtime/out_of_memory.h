#pragma once

#include <string_view>

#include "runtime/java_thread.h"

namespace tenure::runtime {

// Obeys HeapDumpOnOutOfMemoryError and ExitOnOutOfMemoryError, the first time that the heap refuses a request.
// May collect, and never throws.
void act_on_out_of_memory(JavaThread& thread, std::string_view reason);

}  // namespace tenure::runtime
