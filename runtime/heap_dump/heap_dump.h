#pragma once

#include <cstdint>
#include <string>

#include "runtime/java_thread.h"

namespace tenure::runtime {

// Stops the world, and writes every class, thread and reachable object to a new file in HPROF 1.0.2, the format of
// VisualVM and Eclipse MAT. Allocates nothing in the heap. Gives the file's size, or throws std::system_error with a
// message for the user.
uint64_t dump_heap(JavaThread& self, const std::string& path);

}  // namespace tenure::runtime
