#pragma once

#include <cstdint>

namespace tenure::platform {

int64_t monotonic_nanos();
int64_t uptime_nanos();  // Since the VM started.
int64_t epoch_nanos();   // Since 1970.

}  // namespace tenure::platform
