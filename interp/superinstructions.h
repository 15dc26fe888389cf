#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

#include "interp/handler_table.h"

// Which runs of ops share a handler. Jumping from one handler to the next costs about as much as a simple op.
//
// The sets below come from counting ops in the benchmarks, javac and Rhino. Taking every combination of the common
// ones, and not just the runs that were seen, makes programs that were not counted gain as much.
namespace tenure::interp {
namespace superinstructions {

using enum Op;
using Ops = std::initializer_list<Op>;

inline constexpr Ops kMoves = {kMove, kMove2, kConst};
inline constexpr Ops kFieldLoads = {kGetRef, kGet32, kGet64, kGetByte};
inline constexpr Ops kOtherLoads = {kLoadRoot, kLength, kLoadRef, kLoad32, kLoad64, kLoadByte};
inline constexpr Ops kStores = {kPutRef, kPut32, kPut64, kStoreRef, kStore32, kStore8};
inline constexpr Ops kChecks = {kNullCheck, kCheckCast, kGuardShape, kGuardNotOverridden};
inline constexpr Ops kTests = {kIfEq, kIfNe, kIfEqImm, kIfNeImm, kIfLtInt, kIfGeInt, kIfLtIntImm, kIfGeIntImm};
inline constexpr Ops kJumps = {kGoto, kLoop};
inline constexpr Ops kIntArithmetic = {kAddIntImm, kAddInt, kSubInt, kMulIntImm, kAndImm, kXor, kIntToLong, kAddLong};
inline constexpr Ops kDoubleArithmetic = {kAddDouble, kSubDouble, kMulDouble, kMulDoubleImm, kDivDouble};
inline constexpr Ops kOnLastDouble = {kLastPlus,  kLastPlusImm,  kLastMinus, kMinusLast,
                                      kLastTimes, kLastTimesImm, kLastOver};
inline constexpr Ops kOtherArithmetic = {kMulInt,     kDivIntImm,  kRemIntImm,   kAnd,        kOr,
                                         kShlIntImm,  kShrIntImm,  kUshrIntImm,  kMulLong,    kMulLongImm,
                                         kAddLongImm, kShlLongImm, kUshrLongImm, kLongToInt,  kIntToDouble,
                                         kLoadChar,   kStore64,    kNew,         kInstanceOf, kIfGeLong};
inline constexpr Ops kCalls = {kCall, kCallVirtual, kCallInterface, kCallLeaf};
inline constexpr Ops kReturns = {kReturn};

// One set of choices for each place in the run.
using Choices = std::initializer_list<Ops>;
using Pattern = std::initializer_list<Choices>;

template <class Visit>
constexpr void expand(const Choices* next, const Choices* end, Sequence prefix, Visit& visit) {
  if (next == end) return visit(prefix);
  for (const Ops& ops : *next) {
    for (const Op op : ops) expand(next + 1, end, prefix.then(op), visit);
  }
}

template <class Visit>
constexpr void for_each(Visit visit) {
  const auto add = [&](Pattern pattern) { expand(pattern.begin(), pattern.end(), {}, visit); };
  add({{kMoves, kFieldLoads, kOtherLoads, kStores, kChecks, kTests, kJumps, kIntArithmetic},
       {kMoves, kFieldLoads, kOtherLoads, kStores, kChecks, kTests, kJumps, kIntArithmetic, kCalls, kReturns}});
  const Choices beside_arithmetic = {{kMove, kGet32, kGet64, kLoad32, kLoad64, kAddIntImm, kAddInt, kAddLong, kXor,
                                      kAndImm, kIfEqImm, kIfNeImm, kPut64}};
  add({{kDoubleArithmetic, kOnLastDouble, kOtherArithmetic}, beside_arithmetic});
  add({beside_arithmetic, {kDoubleArithmetic, kOtherArithmetic}});
  add({{kDoubleArithmetic, kOnLastDouble}, {kDoubleArithmetic, kOnLastDouble, {kStore64, kReturn}}});
  // The end of a loop and the test at its top.
  add({{{kAddIntImm, kMove, kAddInt}}, {{kLoop}}, {kTests, {kGet32, kGetRef, kLength}}});
  add({{{kAddIntImm}}, {{kLoop}}, {{kLength, kGet32}}, {{kIfGeInt}}});
  // Arguments and their call.
  add({{kMoves, {kGetRef, kGet32, kAddIntImm, kGuardShape, kGuardNotOverridden, kNullCheck}}, {kMoves}, {kCalls}});
  // A value, and what is done with it.
  add({{{kGetRef, kMove, kCheckCast, kGuardShape, kLoadRoot, kIfEqImm, kAddIntImm, kGet32}},
       {{kGetRef, kGet32, kLength, kLoadRef, kLoad32}},
       {kTests, {kGuardShape, kCheckCast, kGetRef, kGet32, kAddIntImm, kLoadRef}}});
  add({{{kGet64, kLoad64, kMulDouble}},
       {kDoubleArithmetic, {kGet64}},
       {kOnLastDouble, {kPut64, kSubDouble, kMulDouble}}});
}

constexpr size_t count() {
  size_t sequences = 0;
  for_each([&](const Sequence& /*sequence*/) { ++sequences; });
  return sequences;
}

}  // namespace superinstructions

inline constexpr auto kSuperinstructions = [] {
  std::array<Sequence, superinstructions::count()> all{};
  size_t filled = 0;
  superinstructions::for_each([&](const Sequence& sequence) { all[filled++] = sequence; });
  return all;
}();

}  // namespace tenure::interp
