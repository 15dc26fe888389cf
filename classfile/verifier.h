#pragma once

#include <string_view>

#include "classfile/class_file.h"

namespace tenure::classfile {

// What the verifier asks about other classes, as the verified class's loader sees them. An answer may load a class
// and may throw; whatever it throws passes through the verifier.
class Hierarchy {
 public:
  virtual ~Hierarchy() = default;
  virtual bool is_interface(std::string_view class_name) = 0;
  virtual std::string_view superclass(std::string_view class_name) = 0;  // Empty for java/lang/Object.
  // Whether this member, looked up from `class_name`, is protected and declared in another run-time package.
  virtual bool is_protected_elsewhere(std::string_view class_name, std::string_view name,
                                      std::string_view descriptor) = 0;
};

// JVMS 4.9 and 4.10. Throws Error, whose message names class, method and cause.
// In a hidden class, only a Class constant means the class itself by its name. Anywhere else that is some other class.
void verify(const ClassFile& file, Hierarchy& hierarchy, bool is_hidden = false);

}  // namespace tenure::classfile
