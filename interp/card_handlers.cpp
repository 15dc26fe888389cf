#include "gc/card_barrier.h"
#include "interp/ops/handlers.h"

namespace tenure::interp {

const HandlerTable& card_handlers() { return ops::kHandlers<gc::CardBarrier>; }

}  // namespace tenure::interp
