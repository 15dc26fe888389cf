#include "classfile/name_check.h"

#include "classfile/class_file.h"
#include "classfile/error.h"

namespace tenure::classfile {
namespace {

// Any character outside ASCII passes for a letter.
bool is_identifier_character(char c, bool first) {
  bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || (c & 0x80) != 0;
  return letter || (!first && c >= '0' && c <= '9');
}

}  // namespace

void NameChecker::check_class_name(std::string_view name) {
  if (!is_legal(name, name.starts_with('[') ? Role::kFieldDescriptor : Role::kClassName)) {
    format_error("Illegal class name \"{}\"", name);
  }
}

void NameChecker::check_field(std::string_view name, std::string_view descriptor) {
  if (!is_legal(name, Role::kFieldName)) format_error("Illegal field name \"{}\"", name);
  if (!is_legal(descriptor, Role::kFieldDescriptor)) {
    format_error("Field \"{}\" has illegal signature \"{}\"", name, descriptor);
  }
}

void NameChecker::check_method(std::string_view name, std::string_view descriptor) {
  bool special = name == "<init>" || name == "<clinit>";
  if (!special && !is_legal(name, Role::kMethodName)) format_error("Illegal method name \"{}\"", name);
  if (!is_legal(descriptor, Role::kMethodDescriptor) || (special && !descriptor.ends_with(")V")) ||
      (name == "<clinit>" && major_version_ >= kJava7 && descriptor != "()V")) {
    format_error("Method \"{}\" has illegal signature \"{}\"", name, descriptor);
  }
}

void NameChecker::check_method_descriptor(std::string_view descriptor) {
  if (!is_legal(descriptor, Role::kMethodDescriptor)) format_error("Illegal method type \"{}\"", descriptor);
}

bool NameChecker::is_legal(std::string_view text, Role role) {
  constexpr size_t kLongText = 256;
  if (text.size() > kLongText && !long_texts_.emplace(text.data(), role).second) return true;
  switch (role) {
    case Role::kFieldDescriptor: return skip_field_type(text) && text.empty();
    case Role::kMethodDescriptor: return is_method_descriptor(text);
    default: return is_name(text, role);
  }
}

// Before version 49, names had to be Java identifiers.
bool NameChecker::is_name(std::string_view name, Role role) const {
  bool old = major_version_ < kJava5;
  for (size_t i = 0; i < name.size(); ++i) {
    char c = name[i];
    if (c == '/') {
      if (role != Role::kClassName || (i > 0 && name[i - 1] == '/')) return false;
      if (!old && (i == 0 || i + 1 == name.size())) return false;
    } else if (old) {
      if (!is_identifier_character(c, i == 0)) return false;
    } else if (c == '.' || c == ';' || c == '[' || (role == Role::kMethodName && (c == '<' || c == '>'))) {
      return false;
    }
  }
  return !name.empty();
}

bool NameChecker::skip_field_type(std::string_view& rest) const {
  size_t last = rest.find_first_not_of('[');
  if (last > kMaxArrayDimensions) return false;
  if (rest[last] == 'L') {
    size_t start = last + 1;
    last = rest.find(';', start);
    if (last == std::string_view::npos || !is_name(rest.substr(start, last - start), Role::kClassName)) return false;
  } else if (std::string_view("BCDFIJSZ").find(rest[last]) == std::string_view::npos) {
    return false;
  }
  rest.remove_prefix(last + 1);
  return true;
}

bool NameChecker::is_method_descriptor(std::string_view rest) const {
  if (!rest.starts_with('(')) return false;
  rest.remove_prefix(1);
  while (!rest.starts_with(')')) {
    if (!skip_field_type(rest)) return false;
  }
  rest.remove_prefix(1);
  return rest == "V" || (skip_field_type(rest) && rest.empty());
}

}  // namespace tenure::classfile
