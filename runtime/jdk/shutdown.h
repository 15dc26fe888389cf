#pragma once

#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// For the main thread once main() is over: waits for the other non-daemon threads, runs the shutdown hooks and halts.
// A pending exception is reported as uncaught, and makes the exit code 1.
[[noreturn]] void shut_down(JavaThread& thread);

// Ends the process, whatever its other threads are doing.
[[noreturn]] void halt(JavaThread& thread, int32_t exit_code);

}  // namespace tenure::runtime::jdk
