#pragma once

#include <span>
#include <string>

#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// The command line and file names are in the locale's encoding (sun.jnu.encoding), which libjava converts.
Object* decode_from_platform(JavaThread& thread, const std::string& text);
Array* decode_from_platform(JavaThread& thread, std::span<const std::string> texts);
std::string encode_for_platform(JavaThread& thread, Handle string);

}  // namespace tenure::runtime::jdk
