#pragma once

#include <functional>
#include <string_view>

#include "runtime/java_thread.h"

namespace tenure::runtime {

// Runs `body` on a new attached JavaThread that has no Thread object yet, and waits for it.
void run_main_thread(const std::function<void(JavaThread&)>& body);
// Makes the "system" and "main" thread groups and the main thread's Thread object.
void create_main_thread_object(JavaThread& thread);
// Gives a Thread object to a thread that Java did not start. A null group means "main".
void adopt_thread(JavaThread& thread, Handle group, bool daemon);
// Reports a pending exception as uncaught, runs Thread.exit() and wakes joiners. The thread can still run Java code.
void finish_thread(JavaThread& thread);
// For the finished main thread, which carries on as "DestroyJavaVM".
void await_non_daemon_threads(JavaThread& thread);

// Thread.start0(). Returns once the new thread is alive, or throws OutOfMemoryError.
void start_thread(JavaThread& parent, Handle thread_object);

// Starts an OS thread that stays out of the Java world, and so costs next to nothing, until `await_work` first
// returns. It then becomes a daemon of the system group, and runs `work` each time that `await_work` has returned.
void start_service_thread(std::string_view name, void (*await_work)(), void (*work)(JavaThread&));

}  // namespace tenure::runtime
