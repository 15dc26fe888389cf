#include "gc/z/z_barrier.h"
#include "interp/ops/handlers.h"

namespace tenure::interp {

HandlerTable z_handlers() { return ops::handlers_for<gc::ZBarrier>(); }

}  // namespace tenure::interp
