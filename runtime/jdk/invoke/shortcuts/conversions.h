#pragma once

#include "classfile/class_writer.h"
#include "runtime/class.h"

namespace tenure::runtime::jdk {

// The conversions between a functional interface's types and those of the method behind it, which the documentation of
// LambdaMetafactory calls adapting. None of the types is void.

std::string_view box_name(BasicType primitive);

// A result may also be cast down, which an argument may not.
bool adapts_as_argument(JavaThread& thread, const Class& from, const Class& to);
bool adapts_as_result(JavaThread& thread, const Class& from, const Class& to);

// These convert the value on top of the operand stack.
void write_cast(classfile::MethodWriter& code, const Class& from, const Class& to);
void write_boxing(classfile::MethodWriter& code, BasicType primitive);
void write_adaptation(classfile::MethodWriter& code, const Class& from, const Class& to);

}  // namespace tenure::runtime::jdk
