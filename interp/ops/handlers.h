#pragma once

#include <array>
#include <utility>

#include "interp/dispatch.h"
#include "interp/handler_table.h"
#include "interp/ops/arithmetic.h"
#include "interp/ops/branches.h"
#include "interp/ops/calls.h"
#include "interp/ops/heap_access.h"
#include "interp/ops/objects.h"
#include "interp/superinstructions.h"

// Turns ops into handlers. One source file for each barrier includes this.
namespace tenure::interp::ops {

template <class B, Op kOp>
struct TypeOf;
#define TENURE_OP_TYPE(name, ...) \
  template <class B>              \
  struct TypeOf<B, Op::name> {    \
    using Type = __VA_ARGS__;     \
  };
TENURE_OPS(TENURE_OP_TYPE)
#undef TENURE_OP_TYPE

// Runs each op for as long as control takes the usual way. With several, this is a superinstruction.
template <class... Ops>
void handler(Instruction* pc, Value* frame, Instruction** returns, JavaThread& thread, double last) {
  Cursor at{pc, frame, returns, thread, last};
  Flow flow{};
  static_cast<void>((((flow = Ops::run(at)).kind == Flow::kUsual) && ...));
  if (flow.kind == Flow::kDiverted) TENURE_TAIL_CALL flow.slow_path(at.pc, at.frame, at.returns, thread, at.last);
  TENURE_TAIL_CALL dispatch(at.pc, at.frame, at.returns, thread, at.last);
}

template <class B, Sequence kSequence, size_t... kStep>
constexpr Superinstruction fuse(std::index_sequence<kStep...> /*steps*/) {
  return {kSequence, handler<typename TypeOf<B, kSequence[kStep]>::Type...>};
}

template <class B, size_t... kOp, size_t... kRun>
HandlerTable make_table(std::index_sequence<kOp...> /*ops*/, std::index_sequence<kRun...> /*runs*/) {
  static constexpr Handler kSingles[] = {handler<typename TypeOf<B, static_cast<Op>(kOp)>::Type>...};
  static constexpr Superinstruction kFused[] = {
      fuse<B, kSuperinstructions[kRun]>(std::make_index_sequence<kSuperinstructions[kRun].length()>())...};
  return {kSingles, kFused};
}

template <gc::Barrier B>
HandlerTable handlers_for() {
  return make_table<B>(std::make_index_sequence<kOpCount>(), std::make_index_sequence<kSuperinstructions.size()>());
}

}  // namespace tenure::interp::ops
