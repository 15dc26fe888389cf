#include "classfile/descriptor.h"

#include <algorithm>

namespace tenure::classfile {
namespace {

// Removes the first field descriptor from `rest`, and gives it.
std::string_view take_type(std::string_view& rest) {
  size_t last = rest.find_first_not_of('[');
  if (rest[last] == 'L') last = rest.find(';', last);
  std::string_view type = rest.substr(0, last + 1);
  rest.remove_prefix(type.size());
  return type;
}

// Gives the return type. A class name may hold a ')', so the only way to find it is to walk the parameters.
template <typename Visit>
std::string_view walk_parameters(std::string_view method_descriptor, Visit visit) {
  std::string_view rest = method_descriptor.substr(1);
  while (rest[0] != ')') visit(take_type(rest));
  return rest.substr(1);
}

std::string element_type_name(std::string_view descriptor) {
  switch (basic_type(descriptor)) {
    case BasicType::kBoolean: return "boolean";
    case BasicType::kByte: return "byte";
    case BasicType::kChar: return "char";
    case BasicType::kShort: return "short";
    case BasicType::kInt: return "int";
    case BasicType::kLong: return "long";
    case BasicType::kFloat: return "float";
    case BasicType::kDouble: return "double";
    case BasicType::kVoid: return "void";
    case BasicType::kReference: break;
  }
  return dotted(class_name_of(descriptor));
}

}  // namespace

std::vector<std::string_view> parameter_types(std::string_view method_descriptor) {
  std::vector<std::string_view> types;
  walk_parameters(method_descriptor, [&](std::string_view type) { types.push_back(type); });
  return types;
}

std::string_view return_type(std::string_view method_descriptor) {
  return walk_parameters(method_descriptor, [](std::string_view) {});
}

int parameter_slots(std::string_view method_descriptor) {
  int slots = 0;
  walk_parameters(method_descriptor, [&](std::string_view type) { slots += slot_count(basic_type(type)); });
  return slots;
}

std::string_view class_name_of(std::string_view reference_descriptor) {
  if (reference_descriptor[0] == '[') return reference_descriptor;
  return reference_descriptor.substr(1, reference_descriptor.size() - 2);
}

std::string descriptor_of(std::string_view class_name) {
  return class_name.starts_with('[') ? std::string(class_name) : 'L' + std::string(class_name) + ';';
}

std::string dotted(std::string_view class_name) {
  std::string name(class_name);
  std::replace(name.begin(), name.end(), '/', '.');
  return name;
}

std::string source_type_name(std::string_view descriptor) {
  size_t dimensions = descriptor.find_first_not_of('[');
  std::string name = element_type_name(descriptor.substr(dimensions));
  for (size_t i = 0; i < dimensions; ++i) name += "[]";
  return name;
}

}  // namespace tenure::classfile
