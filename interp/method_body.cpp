#include "interp/method_body.h"

namespace tenure::interp {

MethodBody::MethodBody(Method& method)
    : method_(method),
      bytecode_(read_bytecode()),
      flow_(method, bytecode_),
      receivers_(flow_.call_count() > 0 ? std::make_unique<ReceiverProfile[]>(flow_.call_count()) : nullptr) {}

classfile::Code MethodBody::read_bytecode() {
  if (!method_.runs_bytecode()) {
    classfile::Code none;
    none.max_locals = method_.argument_slots;
    return none;
  }
  classfile::Code code = method_.owner->file()->code(*method_.info).value_or(classfile::Code());
  constexpr int kFirstVersionWithoutJsr = 51;
  if (method_.owner->file()->major_version < kFirstVersionWithoutJsr && classfile::has_subroutines(code)) {
    flat_ = std::make_unique<classfile::FlatCode>(classfile::inline_subroutines(code));
    code.bytes = flat_->bytes;
    code.handlers = flat_->handlers;
  }
  return code;
}

}  // namespace tenure::interp
