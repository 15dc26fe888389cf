#pragma once

#include "vm/configuration.h"

namespace tenure::vm {

// Decides what JDK 8's logging flags and -verbose:gc mean under the chosen collector: lines in JDK 8's dialect, or
// else what JDK 17 makes of them. Throws UsageError.
void choose_log_dialect(Configuration& configuration);

}  // namespace tenure::vm
