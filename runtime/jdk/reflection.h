#pragma once

#include "runtime/class.h"
#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// Between the VM's members and the objects of java.lang.reflect, which name a member by its class and its position
// there.

Field& field_of(Object* reflect_field);
Method& method_of(Object* executable);

// A new java.lang.reflect.Field, Method or Constructor. Loads the classes in its type.
Object* reflect(JavaThread& thread, Field& field);
Object* reflect(JavaThread& thread, Method& method);

// Whether not even reflection may write this final field.
bool is_trusted_final(const Field& field);

// The mirrors of a method descriptor's parameter types, as `loader` sees them.
Array* parameter_mirrors(JavaThread& thread, ClassLoader& loader, std::string_view descriptor);

}  // namespace tenure::runtime::jdk
