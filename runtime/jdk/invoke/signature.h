#pragma once

#include <string_view>
#include <vector>

#include "runtime/class.h"

namespace tenure::runtime::jdk {

// Descriptors resolved as JVMS 5.4.3.5 says: each class in them is loaded, and must be accessible to `from`.
Class& resolve_type(JavaThread& thread, Class& from, std::string_view descriptor);

struct Signature {
  Signature(JavaThread& thread, Class& from, std::string_view method_descriptor);

  std::vector<Class*> parameters;
  Class* result;
};

}  // namespace tenure::runtime::jdk
