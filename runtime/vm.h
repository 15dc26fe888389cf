#pragma once

#include "gc/heap.h"
#include "runtime/engine.h"
#include "runtime/settings.h"

namespace tenure::runtime {

// The parts that the launcher chose. A process holds one VM, because the JDK's native libraries keep global state.
struct Vm {
  const Settings* settings = nullptr;
  gc::Heap* heap = nullptr;
  const gc::Access* access = nullptr;
  Engine* engine = nullptr;
};
inline constinit Vm vm;  // Written once, before the first Java thread exists.

}  // namespace tenure::runtime
