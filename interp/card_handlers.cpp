#include "gc/card_barrier.h"
#include "interp/ops/handlers.h"

namespace tenure::interp {

HandlerTable card_handlers() { return ops::handlers_for<gc::CardBarrier>(); }

}  // namespace tenure::interp
