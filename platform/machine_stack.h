#pragma once

#include <cstdint>

namespace tenure::platform {

// The lowest address of the calling thread's C++ stack, which grows down towards it.
uintptr_t stack_bottom();

}  // namespace tenure::platform
