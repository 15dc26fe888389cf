#pragma once

#include "classfile/class_file.h"

namespace tenure::classfile {

// JVMS 4.8, for classes that are not trusted. Both throw ClassFormat errors.

// The links between pool entries, and their text. Needs only the version and the pool.
void check_pool(const ClassFile& file);

// Flags, members, and every attribute that the VM reads. A bad parameter name, which is no reason to refuse a
// class, is erased.
void check_class(ClassFile& file);

// Whether ldc or a bootstrap argument may name such an entry (JVMS table 4.4-C).
constexpr bool is_loadable(Tag tag) {
  return (tag >= Tag::kInteger && tag <= Tag::kString) || (tag >= Tag::kMethodHandle && tag <= Tag::kDynamic);
}

}  // namespace tenure::classfile
