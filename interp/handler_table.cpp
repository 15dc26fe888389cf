#include "interp/handler_table.h"

#include <algorithm>

#include "interp/superinstructions.h"

namespace tenure::interp {
namespace {

// Where control goes when no branch is taken.
const Instruction* usual_successor(const Instruction& instruction) {
  return instruction.op == Op::kGoto || instruction.op == Op::kLoop ? instruction.target : &instruction + 1;
}

}  // namespace

Handler HandlerTable::fused(const Instruction& first) const {
  Handler best = single(first.op);
  // The list is sorted, so each further op narrows the range of sequences that can still match.
  std::span<const Sequence> candidates = kSuperinstructions;
  const Instruction* next = &first;
  for (size_t i = 0; i < Sequence::kLongest; ++i, next = usual_successor(*next)) {
    const auto matching =
        std::ranges::equal_range(candidates, next->op, {}, [i](const Sequence& s) { return s.ops[i]; });
    candidates = {matching.begin(), matching.end()};
    if (!candidates.empty() && candidates.front().length == i + 1) {
      best = superinstructions_[candidates.data() - kSuperinstructions.data()];
      candidates = candidates.subspan(1);
    }
    if (candidates.empty()) break;
  }
  return best;
}

}  // namespace tenure::interp
