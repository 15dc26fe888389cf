#pragma once

#include <cstdint>

#include "interp/code.h"

namespace tenure::interp {

enum class Tier { kFirst, kOptimized };

// Makes register code, without its handlers. It loads no class and does not collect. Counters start at `threshold`;
// 0 leaves them out. Throws classfile::Error for a frame of more than 65,000 registers.
Code& translate(MethodBody& body, Tier tier, int32_t threshold);

}  // namespace tenure::interp
