#pragma once

#include <array>
#include <span>

#include "interp/instruction.h"

namespace tenure::interp {

// A run of ops that one handler executes, with no dispatch between them.
struct Sequence {
  static constexpr size_t kLongest = 4;
  std::array<Op, kLongest> ops{};
  size_t length = 0;
};

// The handlers for one barrier.
class HandlerTable {
 public:
  constexpr HandlerTable(std::span<const Handler> singles, std::span<const Handler> superinstructions)
      : singles_(singles), superinstructions_(superinstructions) {}

  Handler single(Op op) const { return singles_[static_cast<size_t>(op)]; }
  // Covers as many instructions as it can from here. They keep their own handlers, for jumps that land on them.
  Handler fused(const Instruction& first) const;

 private:
  std::span<const Handler> singles_, superinstructions_;  // By Op, and as in kSuperinstructions.
};

const HandlerTable& card_handlers();

}  // namespace tenure::interp
