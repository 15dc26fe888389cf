#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <utility>

namespace tenure::classfile {

inline constexpr size_t kMaxArrayDimensions = 255;

// The grammar of names and descriptors (JVMS 4.2, 4.3). Each check throws a ClassFormat error.
class NameChecker {
 public:
  explicit NameChecker(uint16_t major_version) : major_version_(major_version) {}

  void check_class_name(std::string_view name);  // Arrays too.
  void check_field(std::string_view name, std::string_view descriptor);
  void check_method(std::string_view name, std::string_view descriptor);
  void check_method_descriptor(std::string_view descriptor);

 private:
  enum class Role { kClassName, kFieldName, kMethodName, kFieldDescriptor, kMethodDescriptor };

  bool is_legal(std::string_view text, Role role);
  bool is_name(std::string_view name, Role role) const;
  bool skip_field_type(std::string_view& rest) const;
  bool is_method_descriptor(std::string_view rest) const;

  uint16_t major_version_;
  std::set<std::pair<const char*, Role>> long_texts_;  // Thousands of entries may share one, which is read once.
};

}  // namespace tenure::classfile
