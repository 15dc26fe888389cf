#include "classfile/attributes.h"

namespace tenure::classfile {
namespace {

constexpr uint8_t kOfMember = kOfClass | kOfField | kOfMethod;
constexpr uint8_t kOfDeclaration = kOfMember | kOfComponent;

constexpr KnownAttribute kKnownAttributes[] = {
    {"Code", kJava1, kOfMethod},
    {"LineNumberTable", kJava1, kOfCode, true},
    {"LocalVariableTable", kJava1, kOfCode, true},
    {"ConstantValue", kJava1, kOfField},
    {"Exceptions", kJava1, kOfMethod, true},
    {"SourceFile", kJava1, kOfClass},
    {"InnerClasses", kJava1, kOfClass},
    {"Synthetic", kJava1, kOfMember, true},
    {"Deprecated", kJava1, kOfMember, true},
    {"SourceDebugExtension", kJava1, kOfClass},  // HotSpot takes these two in a class of any version.
    {"MethodParameters", kJava1, kOfMethod},
    {"Signature", kJava5, kOfDeclaration},
    {"EnclosingMethod", kJava5, kOfClass},
    {"LocalVariableTypeTable", kJava5, kOfCode, true},
    {"RuntimeVisibleAnnotations", kJava5, kOfDeclaration},
    {"RuntimeInvisibleAnnotations", kJava5, kOfDeclaration},
    {"RuntimeVisibleTypeAnnotations", kJava5, kOfDeclaration},
    {"RuntimeInvisibleTypeAnnotations", kJava5, kOfDeclaration},
    {"RuntimeVisibleParameterAnnotations", kJava5, kOfMethod},
    {"RuntimeInvisibleParameterAnnotations", kJava5, kOfMethod},
    {"AnnotationDefault", kJava5, kOfMethod},
    {"StackMapTable", kJava6, kOfCode},
    {"BootstrapMethods", kJava7, kOfClass},
    {"NestHost", kJava11, kOfClass},
    {"NestMembers", kJava11, kOfClass},
    {"Record", kJava16, kOfClass},
    {"PermittedSubclasses", kJava17, kOfClass},
};

std::string_view tag_name(Tag tag) {
  switch (tag) {
    case Tag::kUtf8: return "Utf8";
    case Tag::kInteger: return "Integer";
    case Tag::kFloat: return "Float";
    case Tag::kLong: return "Long";
    case Tag::kDouble: return "Double";
    case Tag::kClass: return "Class";
    case Tag::kString: return "String";
    case Tag::kFieldref: return "Fieldref";
    case Tag::kMethodref: return "Methodref";
    case Tag::kInterfaceMethodref: return "InterfaceMethodref";
    case Tag::kNameAndType: return "NameAndType";
    case Tag::kMethodHandle: return "MethodHandle";
    default: return "another kind of entry";
  }
}

// JVMS 4.7.16. Annotations are never format-checked, so their nesting has to be bounded here.
constexpr int kMaxAnnotationDepth = 256;

void skip_annotation_pairs(ByteReader& reader, int depth);

void skip_element_value(ByteReader& reader, int depth) {
  if (depth > kMaxAnnotationDepth) format_error("Annotations are nested too deeply");
  uint8_t tag = reader.u1();
  uint16_t first = reader.u2();
  if (tag == 'e') reader.u2();
  if (tag == '@') skip_annotation_pairs(reader, depth + 1);
  if (tag == '[') {
    for (int i = 0; i < first; ++i) skip_element_value(reader, depth + 1);
  }
}

void skip_annotation_pairs(ByteReader& reader, int depth) {
  for (int pairs = reader.u2(); pairs > 0; --pairs) {
    reader.u2();
    skip_element_value(reader, depth);
  }
}

}  // namespace

const KnownAttribute* known_attribute(const ClassFile& file, std::string_view name) {
  for (const KnownAttribute& known : kKnownAttributes) {
    if (known.name == name) return file.major_version >= known.since ? &known : nullptr;
  }
  return nullptr;
}

uint16_t require_tag(const ConstantPool& pool, uint16_t index, Tag tag) {
  if (pool.tag(index) != tag) format_error("Invalid constant pool index {} (expected {})", index, tag_name(tag));
  return index;
}

Code read_code(ByteReader& body) {
  Code code;
  code.max_stack = body.u2();
  code.max_locals = body.u2();
  code.bytes = body.bytes(body.u4());
  for (int count = body.u2(); count > 0; --count) code.handlers.push_back({body.u2(), body.u2(), body.u2(), body.u2()});
  code.attributes = body.attribute_table();
  return code;
}

std::optional<Bytes> ClassFile::attribute(Bytes table, std::string_view name) const {
  std::optional<Bytes> found;
  for_each_attribute(pool, table, [&](std::string_view candidate, Bytes body) {
    if (!found && candidate == name) found = body;
  });
  if (!found || major_version >= kJava17) return found;
  for (const KnownAttribute& known : kKnownAttributes) {
    if (known.since > major_version && known.name == name) return std::nullopt;
  }
  return found;
}

std::optional<Code> ClassFile::code(const Member& method) const {
  std::optional<Bytes> body = attribute(method.attributes, "Code");
  if (!body) return std::nullopt;
  ByteReader reader(*body, "Code");
  return read_code(reader);
}

// The entries may come in any order, spread over several attributes.
int ClassFile::line_number(const Code& code, uint32_t bytecode_index) const {
  int line = -1;
  uint32_t best_start = 0;
  for_each_attribute(pool, code.attributes, [&](std::string_view name, Bytes body) {
    if (name != "LineNumberTable") return;
    ByteReader reader(body, name);
    for (int count = reader.u2(); count > 0; --count) {
      uint16_t start = reader.u2();
      uint16_t candidate = reader.u2();
      bool settled = line >= 0 && best_start == bytecode_index;
      if (settled || start > bytecode_index || start < best_start) continue;
      best_start = start;
      line = candidate;
    }
  });
  return line;
}

bool ClassFile::has_annotation(Bytes table, std::string_view type) const {
  std::optional<Bytes> body = attribute(table, "RuntimeVisibleAnnotations");
  if (!body) return false;
  try {
    ByteReader reader(*body);
    for (int count = reader.u2(); count > 0; --count) {
      if (require_utf8(pool, reader.u2()) == type) return true;
      skip_annotation_pairs(reader, 0);
    }
    return false;
  } catch (const Error&) {
    return false;  // A malformed annotation is an error only to reflection.
  }
}

}  // namespace tenure::classfile
