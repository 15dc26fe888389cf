#pragma once

#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// Frees the thread's JNIEnv, if it ever called native code.
void release_jni(JavaThread& thread);

}  // namespace tenure::runtime::jdk
