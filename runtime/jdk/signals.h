#pragma once

#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// Starts the thread that runs Java's signal handlers, once. Installing a handler does so too.
void start_signal_dispatcher(JavaThread& thread);

}  // namespace tenure::runtime::jdk
