#include "classfile/class_writer.h"

#include "classfile/error.h"

namespace tenure::classfile {

uint16_t PoolWriter::utf8(std::string_view text) {
  if (text.size() > UINT16_MAX) format_error("A constant of {} bytes does not fit a class file", text.size());
  std::vector<uint8_t> entry{static_cast<uint8_t>(Tag::kUtf8)};
  append_u2(entry, text.size());
  entry.insert(entry.end(), text.begin(), text.end());
  return intern(entry);
}

uint16_t PoolWriter::class_ref(std::string_view name) { return links(Tag::kClass, {utf8(name)}); }
uint16_t PoolWriter::string(std::string_view text) { return links(Tag::kString, {utf8(text)}); }

uint16_t PoolWriter::number(Tag tag, uint64_t bits) {
  bool wide = tag == Tag::kLong || tag == Tag::kDouble;
  std::vector<uint8_t> entry{static_cast<uint8_t>(tag)};
  if (wide) append_u4(entry, bits >> 32);
  append_u4(entry, bits);
  return intern(entry, wide ? 2 : 1);
}

uint16_t PoolWriter::name_and_type(std::string_view name, std::string_view descriptor) {
  return links(Tag::kNameAndType, {utf8(name), utf8(descriptor)});
}

uint16_t PoolWriter::member(Tag tag, std::string_view class_name, std::string_view name, std::string_view descriptor) {
  return links(tag, {class_ref(class_name), name_and_type(name, descriptor)});
}

uint16_t PoolWriter::method_handle(ReferenceKind kind, uint16_t member_index) {
  std::vector<uint8_t> entry{static_cast<uint8_t>(Tag::kMethodHandle), static_cast<uint8_t>(kind)};
  append_u2(entry, member_index);
  return intern(entry);
}

uint16_t PoolWriter::dynamic(Tag tag, uint16_t bootstrap_index, std::string_view name, std::string_view descriptor) {
  return links(tag, {bootstrap_index, name_and_type(name, descriptor)});
}

uint16_t PoolWriter::links(Tag tag, std::initializer_list<uint16_t> indexes) {
  std::vector<uint8_t> entry{static_cast<uint8_t>(tag)};
  for (uint16_t index : indexes) append_u2(entry, index);
  return intern(entry);
}

uint16_t PoolWriter::intern(const std::vector<uint8_t>& entry, uint32_t width) {
  auto [known, is_new] = indexes_.try_emplace(std::string(entry.begin(), entry.end()), count_);
  if (is_new) {
    count_ += width;
    if (count_ > UINT16_MAX) format_error("Too many constants for a class file");
    append_bytes(bytes_, entry);
  }
  return known->second;
}

void PoolWriter::write_to(std::vector<uint8_t>& out) const {
  append_u2(out, count_);
  append_bytes(out, bytes_);
}

void TableWriter::add_attribute(uint16_t name, const std::vector<uint8_t>& body) {
  append_u2(add(), name);
  append_u4(items, body.size());
  append_bytes(items, body);
}

void TableWriter::write_to(std::vector<uint8_t>& out) const {
  if (count > UINT16_MAX) format_error("A table of {} items does not fit a class file", count);
  append_u2(out, count);
  append_bytes(out, items);
}

ClassWriter::ClassWriter(std::string_view name, std::string_view super_name, uint16_t access, uint16_t major_version)
    : major_version_(major_version),
      access_(access),
      this_class_(pool_.class_ref(name)),
      super_class_(super_name.empty() ? 0 : pool_.class_ref(super_name)) {}

ClassWriter& ClassWriter::implements(std::string_view interface_name) {
  append_u2(interfaces_.add(), pool_.class_ref(interface_name));
  return *this;
}

ClassWriter& ClassWriter::field(uint16_t access, std::string_view name, std::string_view descriptor,
                                uint16_t constant_value) {
  std::vector<uint8_t>& out = fields_.add();
  for (uint16_t item : {access, pool_.utf8(name), pool_.utf8(descriptor)}) append_u2(out, item);
  TableWriter attributes;
  if (constant_value != 0) {
    std::vector<uint8_t> body;
    append_u2(body, constant_value);
    attributes.add_attribute(pool_.utf8("ConstantValue"), body);
  }
  attributes.write_to(out);
  return *this;
}

ClassWriter& ClassWriter::attribute(std::string_view name, const std::vector<uint8_t>& body) {
  attributes_.add_attribute(pool_.utf8(name), body);
  return *this;
}

MethodWriter& ClassWriter::method(uint16_t access, std::string_view name, std::string_view descriptor) {
  return methods_.emplace_back(pool_, access, name, descriptor);
}

std::vector<uint8_t> ClassWriter::finish() {
  TableWriter methods;  // Before the pool, to which they may still add.
  for (MethodWriter& method : methods_) method.write_to(methods.add());

  std::vector<uint8_t> out;
  append_u4(out, 0xCAFEBABE);
  append_u4(out, major_version_);
  pool_.write_to(out);
  for (uint16_t item : {access_, this_class_, super_class_}) append_u2(out, item);
  for (const TableWriter* table : {&interfaces_, &fields_, &methods, &attributes_}) table->write_to(out);
  return out;
}

}  // namespace tenure::classfile
