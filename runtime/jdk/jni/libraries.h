#pragma once

#include <string>

namespace tenure::runtime::jdk::jni {

// Opens the JDK's libjava, which holds the natives of java.base. Throws std::runtime_error.
void open_libjava(const std::string& java_home);
void* libjava_symbol(const char* name);  // Null when there is none.

}  // namespace tenure::runtime::jdk::jni
