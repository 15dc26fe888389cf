#include "runtime/class.h"

#include <algorithm>

#include "runtime/objects.h"

namespace tenure::runtime {
namespace {

// A hidden class's name ends in "+0x...", and each way of spelling a name has its own sign in place of the plus.
std::string respell_hidden_suffix(std::string name, const Class& cls, char sign) {
  if (cls.element_type().is_hidden()) name[name.rfind('+')] = sign;
  return name;
}

}  // namespace

Class* Class::by_shape_[size_t{1} << gc::Header::kShapeBits];

std::string Class::java_name() const { return respell_hidden_suffix(classfile::dotted(name_), *this, '/'); }

std::string Class::descriptor() const {
  if (is_primitive()) return {static_cast<char>(basic_type_)};
  return respell_hidden_suffix(classfile::descriptor_of(name_), *this, '.');
}

const Class& Class::element_type() const { return is_array() ? component_->element_type() : *this; }

Field* Class::declared_field(std::string_view name, std::string_view descriptor) const {
  return fields_.find(name, descriptor);
}

Method* Class::declared_method(std::string_view name, std::string_view descriptor) const {
  return methods_.find(name, descriptor);
}

Object* Class::mirror() const { return load_root(mirror_); }

// `other` is an interface, an array class or a class too deep for the display.
bool Class::is_secondary_subtype_of(const Class& other) const {
  if (this == &other) return true;
  if (other.interface_bit_ != 0) {
    return (interface_filter_ & other.interface_bit_) != 0 &&
           std::find(interfaces_.begin(), interfaces_.end(), &other) != interfaces_.end();
  }
  if (other.is_array()) return is_array() && component_->is_subtype_of(*other.component_);
  const Class* ancestor = superclass_;
  while (ancestor != nullptr && ancestor != &other) ancestor = ancestor->superclass_;
  return ancestor != nullptr;
}

}  // namespace tenure::runtime
