#include "runtime/member.h"

#include <fmt/core.h>

#include "runtime/class.h"
#include "runtime/linkage_errors.h"

namespace tenure::runtime {

std::string method_signature(const Class& owner, std::string_view name, std::string_view descriptor) {
  return spell_method(fmt::format("{}.{}", owner.java_name(), name), descriptor);
}

std::string Method::signature() const { return method_signature(*owner, name, descriptor); }

}  // namespace tenure::runtime
