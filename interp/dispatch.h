#pragma once

#include "interp/stack.h"

// A handler ends by jumping to the next. Clang promises that on request. g++ does it when it optimises, unless a
// sanitizer has work to do after the call; there each handler returns to the loop in Stack::call() instead.
#if defined(__clang__)
#define TENURE_TAIL_CALL [[clang::musttail]] return
#define TENURE_HAS_TAIL_CALLS 1
#elif defined(__OPTIMIZE__) && defined(NDEBUG) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define TENURE_TAIL_CALL return
#define TENURE_HAS_TAIL_CALLS 1
#else
#define TENURE_TAIL_CALL return
#define TENURE_HAS_TAIL_CALLS 0
#endif

namespace tenure::interp {

inline void dispatch(Instruction* pc, Value* frame, Instruction** returns, JavaThread& thread, double last) {
#if TENURE_HAS_TAIL_CALLS
  TENURE_TAIL_CALL pc->load_handler()(pc, frame, returns, thread, last);
#else
  Stack::of(thread).top = {pc, frame, returns};
  Stack::of(thread).last = last;
#endif
}

}  // namespace tenure::interp
