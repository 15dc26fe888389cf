#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "classfile/class_file.h"

namespace tenure::classfile {

// Says what the instruction could not do and where its null came from (JEP 358), in HotSpot's words. Gives nothing for
// an instruction that dereferences no null itself, such as the constructor call in `new NullPointerException()`.
std::optional<std::string> helpful_null_message(const ClassFile& file, const Member& method, uint32_t bytecode_index);

}  // namespace tenure::classfile
