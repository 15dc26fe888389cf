#pragma once

#include "gc/heap.h"

namespace tenure::runtime::jdk {

// Lets the memory beans hear of collections. Call it before Heap::start().
void listen_for_management(gc::Heap& heap);

}  // namespace tenure::runtime::jdk
