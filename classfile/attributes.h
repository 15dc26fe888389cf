#pragma once

#include <cstdint>
#include <string_view>

#include "classfile/byte_reader.h"
#include "classfile/class_file.h"

namespace tenure::classfile {

// The structures that have attribute tables.
enum AttributeSite : uint8_t { kOfClass = 1, kOfField = 2, kOfMethod = 4, kOfCode = 8, kOfComponent = 16 };

// JVMS tables 4.7-B and 4.7-C. Anywhere else, or in an older class, the name means nothing and the body is ignored.
struct KnownAttribute {
  std::string_view name;
  uint16_t since;
  uint8_t sites;
  bool may_repeat = false;
};

const KnownAttribute* known_attribute(const ClassFile& file, std::string_view name);

// Throws a ClassFormat error unless the entry has this tag. Gives `index` back.
uint16_t require_tag(const ConstantPool& pool, uint16_t index, Tag tag);

inline uint16_t require_tag_or_zero(const ConstantPool& pool, uint16_t index, Tag tag) {
  return index == 0 ? 0 : require_tag(pool, index, tag);
}

inline std::string_view require_utf8(const ConstantPool& pool, uint16_t index) {
  if (pool.tag(index) != Tag::kUtf8) require_tag(pool, index, Tag::kUtf8);
  return pool.utf8(index);
}

// Calls `visit(name, body)` for each attribute in a table.
template <typename Visit>
void for_each_attribute(const ConstantPool& pool, Bytes table, Visit visit) {
  if (table.empty()) return;
  ByteReader reader(table);
  for (int count = reader.u2(); count > 0; --count) {
    std::string_view name = require_utf8(pool, reader.u2());
    visit(name, reader.bytes(reader.u4()));
  }
}

// JVMS 4.7.3.
Code read_code(ByteReader& body);

// An entry of LocalVariableTable or LocalVariableTypeTable (JVMS 4.7.13).
struct LocalVariable {
  uint16_t start, length, name, descriptor, slot;
};

inline LocalVariable read_local_variable(ByteReader& body) {
  return {body.u2(), body.u2(), body.u2(), body.u2(), body.u2()};
}

}  // namespace tenure::classfile
