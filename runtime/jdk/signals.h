#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// Starts the thread that runs Java's signal handlers, once. Installing a handler does so too.
void start_signal_dispatcher(JavaThread& thread);

int32_t find_signal(std::string_view name);  // As in "INT". -1 when there is none.

// Handlers as jdk.internal.misc.Signal numbers them. Any other value is the address of a C function.
inline constexpr int64_t kSignalRefused = -1, kDefaultHandler = 0, kIgnoringHandler = 1, kJavaHandler = 2;
int64_t exchange_signal_handler(JavaThread& thread, int32_t number, int64_t handler);

}  // namespace tenure::runtime::jdk
