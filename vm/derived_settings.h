#pragma once

#include "vm/configuration.h"
#include "vm/environment.h"

namespace tenure::vm {

// Fills in what follows from several options together, once all are read: the class path, and the system properties
// that describe the launch. Throws UsageError.
void derive_settings(Configuration& configuration, const Environment& environment);

}  // namespace tenure::vm
