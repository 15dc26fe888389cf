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
// -XX:+PrintCommandLineFlags, and the lines that begin the file of -Xloggc. Neither ends its last line.
std::string chosen_flags_text(std::span<const Flag> flags, const Configuration& configuration);
std::string jdk8_log_header(const Jdk& jdk, std::span<const Flag> flags, const Configuration& configuration);
std::string version_text(const Jdk& jdk, const Configuration& configuration);

}  // namespace tenure::vm
