#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tenure::classfile {

inline constexpr std::string_view kObjectName = "java/lang/Object";
inline constexpr std::string_view kThrowableName = "java/lang/Throwable";

// What the first character of a field descriptor says (JVMS 4.3.2). Arrays are references.
enum class BasicType : char {
  kBoolean = 'Z',
  kByte = 'B',
  kChar = 'C',
  kShort = 'S',
  kInt = 'I',
  kLong = 'J',
  kFloat = 'F',
  kDouble = 'D',
  kReference = 'L',
  kVoid = 'V',
};

constexpr BasicType basic_type(std::string_view descriptor) {
  return descriptor[0] == '[' ? BasicType::kReference : static_cast<BasicType>(descriptor[0]);
}

// How many locals or operand-stack slots a value takes.
constexpr int slot_count(BasicType type) {
  if (type == BasicType::kVoid) return 0;
  return type == BasicType::kLong || type == BasicType::kDouble ? 2 : 1;
}

// All of these take descriptors that the parser has checked.
std::vector<std::string_view> parameter_types(std::string_view method_descriptor);
std::string_view return_type(std::string_view method_descriptor);
int parameter_slots(std::string_view method_descriptor);  // Without the receiver.

std::string_view class_name_of(std::string_view reference_descriptor);  // "La/B;" gives "a/B"; "[I" stays.
std::string descriptor_of(std::string_view class_name);                 // The reverse.
std::string dotted(std::string_view class_name);                        // "a/B" gives "a.B".
std::string source_type_name(std::string_view descriptor);              // "[La/B;" gives "a.B[]"; "I" gives "int".

}  // namespace tenure::classfile
