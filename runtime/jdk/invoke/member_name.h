#pragma once

#include "runtime/class.h"
#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// A java.lang.invoke.MemberName is the JDK's reference to a field or a method. Once it is resolved, its injected
// field vm_target holds the Field* or Method*.

// These fill in the class, the flags and the target. The JDK asks for the name and the type if it needs them.
void init_member_name(JavaThread& thread, Handle member_name, Method& method);
void init_member_name(Handle member_name, Field& field, bool is_setter = false);
void expand_member_name(JavaThread& thread, Handle member_name);

// Finds the member that a MemberName describes, as an instruction in `caller` would (JVMS 5.4.3.5), or throws the same
// LinkageError. Without a caller nothing is checked for access.
void resolve_member_name(JavaThread& thread, Handle member_name, Class* caller, bool check_class_access);

}  // namespace tenure::runtime::jdk
