#pragma once

#include <functional>

#include "runtime/java_thread.h"

namespace tenure::runtime {

// Runs `body` on a new attached JavaThread that has no Thread object yet, and waits for it.
void run_main_thread(const std::function<void(JavaThread&)>& body);
// Makes the "system" and "main" thread groups and the main thread's Thread object.
void create_main_thread_object(JavaThread& thread);
// Reports a pending exception as uncaught, runs Thread.exit() and wakes joiners. The thread can still run Java code.
void finish_thread(JavaThread& thread);
void await_non_daemon_threads(JavaThread& thread);

}  // namespace tenure::runtime
