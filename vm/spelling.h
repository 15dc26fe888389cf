#pragma once

#include <span>
#include <string>
#include <string_view>

#include "vm/flag.h"

namespace tenure::vm {

// The flag that an unknown argument most likely meant, as it should be typed, or nothing if none is near.
std::string nearest_spelling(std::string_view typed, std::span<const Flag> flags);

}  // namespace tenure::vm
