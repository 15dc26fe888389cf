#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tenure::classfile {

// JVMS 4.4. kUnusable is entry 0 and the second half of a long or a double.
enum class Tag : uint8_t {
  kUnusable = 0,
  kUtf8 = 1,
  kInteger = 3,
  kFloat = 4,
  kLong = 5,
  kDouble = 6,
  kClass = 7,
  kString = 8,
  kFieldref = 9,
  kMethodref = 10,
  kInterfaceMethodref = 11,
  kNameAndType = 12,
  kMethodHandle = 15,
  kMethodType = 16,
  kDynamic = 17,
  kInvokeDynamic = 18,
  kModule = 19,
  kPackage = 20,
};

// JVMS 5.4.3.5.
enum class ReferenceKind : uint8_t {
  kGetField = 1,
  kGetStatic,
  kPutField,
  kPutStatic,
  kInvokeVirtual,
  kInvokeStatic,
  kInvokeSpecial,
  kNewInvokeSpecial,
  kInvokeInterface,
};

struct NameAndType {
  std::string_view name, descriptor;
};

struct MemberRef {
  uint16_t class_index;
  std::string_view class_name, name, descriptor;
};

struct MethodHandleRef {
  ReferenceKind kind;
  uint16_t member_index;
};

struct DynamicRef {
  uint16_t bootstrap_index;
  std::string_view name, descriptor;
};

// A view of the pool inside a class file's bytes. Text is modified UTF-8. The parser has checked every link between
// entries, so a reader need only check the tag of an index that comes from elsewhere.
class ConstantPool {
 public:
  size_t size() const;
  Tag tag(size_t index) const;  // kUnusable when out of range.

  std::string_view utf8(size_t index) const;
  std::string_view text(size_t index) const;  // What a Class, String or MethodType entry names.
  uint64_t bits(size_t index) const;          // Integer and Float zero-extended, Long and Double whole.
  NameAndType name_and_type(size_t index) const;
  MemberRef member(size_t index) const;
  MethodHandleRef method_handle(size_t index) const;
  DynamicRef dynamic(size_t index) const;
};

}  // namespace tenure::classfile
