#pragma once

#include <algorithm>
#include <string>

#include "runtime/exceptions.h"
#include "runtime/strings.h"

namespace tenure::runtime::jdk {

// Java code names a class or a package "a.B", and the VM "a/B" (JVMS 4.2.1). Throws NullPointerException.
inline std::string internal_form(JavaThread& thread, Object* binary_name) {
  if (binary_name == nullptr) throw_null_pointer(thread);
  std::string name = to_utf8(binary_name);
  std::ranges::replace(name, '.', '/');
  return name;
}

}  // namespace tenure::runtime::jdk
