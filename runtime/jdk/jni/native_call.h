#pragma once

#include "runtime/member.h"

namespace tenure::runtime::jdk::jni {

// Makes `code`, a C function with JNI's calling convention, the body of a native method. Null unbinds it.
void bind_native(Method& method, void* code);

}  // namespace tenure::runtime::jdk::jni
