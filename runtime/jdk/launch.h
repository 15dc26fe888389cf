#pragma once

#include "gc/heap.h"
#include "runtime/engine.h"
#include "runtime/settings.h"

namespace tenure::runtime::jdk {

// Boots the class library, runs the program to its end, and ends the process with its exit code.
[[noreturn]] void launch(const Settings& settings, gc::Heap& heap, Engine& engine);

}  // namespace tenure::runtime::jdk
