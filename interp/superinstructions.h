#pragma once

#include <algorithm>
#include <array>

#include "interp/handler_table.h"

namespace tenure::interp {

inline constexpr auto kSuperinstructions = std::to_array<Sequence>({{{Op::kMove, Op::kCall}, 2}});

}  // namespace tenure::interp
