// A record's toString, hashCode and equals, each as a static method of a nestmate that reads the record's fields.
// Results and the order of calls are those of java.lang.runtime.ObjectMethods, which programs can observe.

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "runtime/jdk/invoke/shortcuts/conversions.h"
#include "runtime/jdk/invoke/shortcuts/shortcuts.h"
#include "runtime/jdk/reflection.h"

namespace tenure::runtime::jdk {
namespace {

using classfile::MethodWriter;
using classfile::Opcode;
using classfile::Tag;
using RecordFields = std::vector<const Field*>;

constexpr std::string_view kObjectsClass = "java/util/Objects", kBuilderClass = "java/lang/StringBuilder";

// The arguments are the record class, its components' names joined by ';', and a getter for each.
std::optional<RecordFields> record_fields(const DynamicSite& site) {
  if (!site.has_argument(0, Tag::kClass) || site.text_argument(0) != site.host.name() ||
      !site.has_argument(1, Tag::kString)) {
    return std::nullopt;
  }
  RecordFields fields;
  std::string names;
  for (size_t position = 2; position < site.arguments.size(); ++position) {
    if (!site.has_argument(position, Tag::kMethodHandle)) return std::nullopt;
    const auto [kind, member_index] = site.pool.method_handle(site.arguments[position]);
    const classfile::MemberRef member = site.pool.member(member_index);
    const Field* field = site.host.declared_field(member.name, member.descriptor);
    if (kind != classfile::ReferenceKind::kGetField || member.class_name != site.host.name() || field == nullptr ||
        field->is_static()) {
      return std::nullopt;
    }
    names.append(fields.empty() ? "" : ";").append(field->name);
    fields.push_back(field);
  }
  if (names != site.text_argument(1)) return std::nullopt;
  return fields;
}

void load_component(MethodWriter& code, int record_local, const Field& field) {
  code.local_op(Opcode::kAload, record_local)
      .field(Opcode::kGetfield, field.owner->name(), field.name, field.descriptor);
}

// Calls a static method that has an overload for the field's type: in the type's box, or else in java.util.Objects.
void call_for_type(MethodWriter& code, const Field& field, std::string_view name, int arity, std::string_view result) {
  const bool is_reference = field.type() == BasicType::kReference;
  const std::string_view type = is_reference ? "Ljava/lang/Object;" : field.descriptor;
  code.invoke(Opcode::kInvokestatic, is_reference ? kObjectsClass : box_name(field.type()), name,
              fmt::format("({}{}){}", type, arity == 2 ? type : "", result));
}

std::string_view simple_record_name(const Class& record) {
  const classfile::InnerClass* entry = own_inner_class_entry(record);
  if (entry != nullptr && entry->simple_name != 0) return record.file()->pool.utf8(entry->simple_name);
  return record.name().substr(record.name().rfind('/') + 1);
}

void write_record_to_string(MethodWriter& code, const Class& record, const RecordFields& fields) {
  const auto append = [&] {
    code.invoke(Opcode::kInvokevirtual, kBuilderClass, "append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;");
  };
  code.class_op(Opcode::kNew, kBuilderClass).op(Opcode::kDup).push_int(64);
  code.invoke(Opcode::kInvokespecial, kBuilderClass, "<init>", "(I)V");
  std::string literal = fmt::format("{}[", simple_record_name(record));
  for (const Field* const& field : fields) {
    code.push_string(fmt::format("{}{}=", literal, field->name));
    append();
    load_component(code, 0, *field);
    call_for_type(code, *field, "toString", 1, "Ljava/lang/String;");
    append();
    literal = &field == &fields.back() ? "" : ", ";
  }
  code.push_string(literal + ']');
  append();
  code.invoke(Opcode::kInvokevirtual, kBuilderClass, "toString", "()Ljava/lang/String;").op(Opcode::kAreturn);
}

bool is_small_integer(BasicType type) {
  return std::string_view("BCSI").find(static_cast<char>(type)) != std::string_view::npos;
}

void write_record_hash_code(MethodWriter& code, const RecordFields& fields) {
  code.push_int(0);
  for (const Field* field : fields) {
    code.push_int(31).op(Opcode::kImul);
    load_component(code, 0, *field);
    if (!is_small_integer(field->type())) call_for_type(code, *field, "hashCode", 1, "I");
    code.op(Opcode::kIadd);
  }
  code.op(Opcode::kIreturn);
}

void write_record_equals(MethodWriter& code, const Class& record, RecordFields fields) {
  const MethodWriter::Label equal = code.new_label(), different = code.new_label();
  code.op(Opcode::kAload0).op(Opcode::kAload1).branch(Opcode::kIfAcmpeq, equal);
  code.op(Opcode::kAload1).class_op(Opcode::kInstanceof, record.name()).branch(Opcode::kIfeq, different);
  std::ranges::reverse(fields);  // The JDK compares the last component first.
  for (const Field* field : fields) {
    load_component(code, 0, *field);
    load_component(code, 1, *field);
    if (field->type() == BasicType::kReference) {
      call_for_type(code, *field, "equals", 2, "Z");
      code.branch(Opcode::kIfeq, different);
    } else if (is_small_integer(field->type())) {
      code.branch(Opcode::kIfIcmpne, different);
    } else {
      call_for_type(code, *field, "compare", 2, "I");
      code.branch(Opcode::kIfne, different);
    }
  }
  code.bind(equal).push_int(1).op(Opcode::kIreturn);
  code.bind(different).push_int(0).op(Opcode::kIreturn);
}

}  // namespace

std::optional<CallTarget> link_record_method(JavaThread& thread, const DynamicSite& site) {
  const std::optional<RecordFields> fields = record_fields(site);
  if (!fields) return std::nullopt;
  const Class& record = site.host;
  const auto is = [&](std::string_view name, std::string_view descriptor_tail) {
    return site.name == name && site.descriptor == fmt::format("({}{}", record.descriptor(), descriptor_tail);
  };

  NestmateWriter nestmate(site.host, fmt::format("{}$${}", record.name(), site.name));
  MethodWriter& code = nestmate->method(classfile::kStatic, site.name, site.descriptor);
  if (is("toString", ")Ljava/lang/String;")) {
    write_record_to_string(code, record, *fields);
  } else if (is("hashCode", ")I")) {
    write_record_hash_code(code, *fields);
  } else if (is("equals", "Ljava/lang/Object;)Z")) {
    write_record_equals(code, record, *fields);
  } else {
    return std::nullopt;
  }
  return CallTarget{.method = nestmate.define(thread).declared_method(site.name)};
}

}  // namespace tenure::runtime::jdk
