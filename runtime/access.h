#pragma once

#include <string>

#include "runtime/linkage_errors.h"

namespace tenure::runtime {

// JVMS 5.4.4, in more detail than resolution.h gives. None of these loads a class or collects.

enum class ClassAccess { kAllowed, kNotPublic, kNotRead, kNotExported };
ClassAccess class_access(const Class& from, const Class& target);
std::string explain_class_access(JavaThread& thread, const Class& from, const Class& target);  // When it is refused.

// Also false when the answer hangs on a nest host that has not been loaded.
bool is_known_accessible(Class& from, const Member& member, const Class& referenced);
Refusal refuse_access(const Class& from, const Field& field);
Refusal refuse_access(const Class& from, const Method& method);

// JVMS 5.4.5, without its transitive case: whether a like method of `subclass` would override this one.
bool can_override(const Class& subclass, const Method& inherited);

}  // namespace tenure::runtime
