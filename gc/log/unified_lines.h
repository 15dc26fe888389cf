#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "gc/events.h"
#include "gc/log/log.h"

namespace tenure::gc::log {

// The listener that words this collector's events for -Xlog.
std::unique_ptr<Listener> unified_lines_for(std::string_view collector, Log& log, std::string version);

}  // namespace tenure::gc::log
