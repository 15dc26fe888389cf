#pragma once

#include <cstddef>

#include "gc/memory_statistics.h"
#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

Handle new_usage(JavaThread& thread, const gc::MemoryUsage& usage);

// A bean's place in the heap's list, which is also its place in the library's. Neither collects.
size_t pool_index(Object* bean);  // Brings the pools' figures up to date.
size_t manager_index(Object* bean);

}  // namespace tenure::runtime::jdk
