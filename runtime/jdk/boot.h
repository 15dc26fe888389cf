#pragma once

#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// From an empty heap to a class library that can load the program. Ends the process if that fails.
void boot(JavaThread& thread);

}  // namespace tenure::runtime::jdk
