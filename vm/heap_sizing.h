#pragma once

#include "vm/configuration.h"
#include "vm/environment.h"

namespace tenure::vm {

// Chooses the heap sizes that the user left open, by HotSpot's rules, and checks the sizes against each other.
// Throws UsageError.
void size_heap(Configuration& configuration, const Environment& environment);

}  // namespace tenure::vm
