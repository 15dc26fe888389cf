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
void handler(Instruction* pc, Value* frame, Instruction** returns, JavaThread& thread) {
  Cursor at{pc, frame, returns, thread};
  Flow flow{};
  static_cast<void>((((flow = Ops::run(at)).kind == Flow::kUsual) && ...));
  if (flow.kind == Flow::kDiverted) TENURE_TAIL_CALL flow.slow_path(at.pc, at.frame, at.returns, thread);
  TENURE_TAIL_CALL dispatch(at.pc, at.frame, at.returns, thread);
}

template <class B, size_t... kOp>
constexpr auto single_handlers(std::index_sequence<kOp...> /*ops*/) {
  return std::array<Handler, kOpCount>{handler<typename TypeOf<B, static_cast<Op>(kOp)>::Type>...};
}

template <class B, size_t kIndex, size_t... kStep>
constexpr Handler fused_handler(std::index_sequence<kStep...> /*steps*/) {
  return handler<typename TypeOf<B, kSuperinstructions[kIndex].ops[kStep]>::Type...>;
}

template <class B, size_t... kIndex>
constexpr auto fused_handlers(std::index_sequence<kIndex...> /*indexes*/) {
  return std::array<Handler, sizeof...(kIndex)>{
      fused_handler<B, kIndex>(std::make_index_sequence<kSuperinstructions[kIndex].length>())...};
}

template <class B>
inline constexpr auto kSingleHandlers = single_handlers<B>(std::make_index_sequence<kOpCount>());
template <class B>
inline constexpr auto kFusedHandlers = fused_handlers<B>(std::make_index_sequence<kSuperinstructions.size()>());
template <gc::Barrier B>
inline constexpr HandlerTable kHandlers(kSingleHandlers<B>, kFusedHandlers<B>);

}  // namespace tenure::interp::ops
