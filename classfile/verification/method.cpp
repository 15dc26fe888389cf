#include "classfile/verification/method.h"

#include "classfile/descriptor.h"
#include "classfile/error.h"
#include "classfile/limits.h"

namespace tenure::classfile::verification {

Frame Method::entry_frame() const {
  Frame frame;
  if ((member.access & kStatic) == 0) {
    frame.this_uninitialized = member.name == "<init>" && file.name != kObjectName;
    frame.locals.push_back(frame.this_uninitialized ? Type::kUninitializedThis : types.current());
  }
  for (std::string_view type : parameter_types(member.descriptor)) append_type(frame.locals, types.of_descriptor(type));
  return frame;
}

Type Method::caught_by(const ExceptionHandler& handler) const {
  return handler.catch_type == 0 ? types.of_class(kThrowableName)
                                 : types.of_class_constant(file.pool.text(handler.catch_type));
}

void Method::keep(const Frame& frame) {
  types.spend(frame.size());
  slots_kept += frame.size();
  if (slots_kept > kMaxVerifierSlots) verify_error("The method is too complex to verify");
}

}  // namespace tenure::classfile::verification
