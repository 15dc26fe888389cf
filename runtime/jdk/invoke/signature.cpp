#include "runtime/jdk/invoke/signature.h"

#include <fmt/core.h>

#include "runtime/exceptions.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"

namespace tenure::runtime::jdk {

Class& resolve_type(JavaThread& thread, Class& from, std::string_view descriptor) {
  Class& type = load_type(thread, from.loader(), descriptor);
  if (!type.is_primitive() && !can_access(from, type)) {
    throw_new(thread, "java/lang/IllegalAccessError",
              fmt::format("failed to access class {} from class {}", type.java_name(), from.java_name()));
  }
  return type;
}

Signature::Signature(JavaThread& thread, Class& from, std::string_view method_descriptor) {
  for (const std::string_view type : classfile::parameter_types(method_descriptor)) {
    parameters.push_back(&resolve_type(thread, from, type));
  }
  result = &resolve_type(thread, from, classfile::return_type(method_descriptor));
}

}  // namespace tenure::runtime::jdk
