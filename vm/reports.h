#pragma once

#include <span>
#include <string>

#include "vm/configuration.h"
#include "vm/flag.h"
#include "vm/jdk.h"

// What the launcher prints when it is asked about itself.
namespace tenure::vm {

std::string help_text(std::span<const gc::CollectorInfo> collectors);
std::string flag_values_text(std::span<const Flag> flags, const Configuration& configuration);  // -XX:+PrintFlagsFinal
std::string version_text(const Jdk& jdk, const Configuration& configuration);

}  // namespace tenure::vm
