#pragma once

#include <string>
#include <string_view>

#include "runtime/java_thread.h"

namespace tenure::runtime {

// Narrow text is modified UTF-8, as in class files and JNI. Plain ASCII takes a fast path.
Object* new_string(JavaThread& thread, std::string_view text);
Object* new_string(JavaThread& thread, std::u16string_view text);
Object* intern(JavaThread& thread, std::string_view text);
Object* intern(JavaThread& thread, Handle string);  // Never collects.
std::string to_utf8(Object* string);
std::u16string to_utf16(Object* string);

}  // namespace tenure::runtime
