// JVMS 4.4. Links are checked first, so that the second pass can follow them.

#include "classfile/attributes.h"
#include "classfile/format_check.h"
#include "classfile/modified_utf8.h"
#include "classfile/name_check.h"

namespace tenure::classfile {
namespace {

void check_handle_link(const ClassFile& file, MethodHandleRef handle) {
  using enum ReferenceKind;
  if (handle.kind < kGetField || handle.kind > kInvokeInterface) {
    format_error("Bad method handle kind {}", static_cast<int>(handle.kind));
  }
  bool either = (handle.kind == kInvokeStatic || handle.kind == kInvokeSpecial) && file.major_version >= kJava8;
  if (either && file.pool.tag(handle.member_index) == Tag::kInterfaceMethodref) return;
  Tag method = handle.kind == kInvokeInterface ? Tag::kInterfaceMethodref : Tag::kMethodref;
  require_tag(file.pool, handle.member_index, handle.kind <= kPutStatic ? Tag::kFieldref : method);
}

void check_entry_links(const ClassFile& file, size_t index) {
  const ConstantPool& pool = file.pool;
  Tag tag = pool.tag(index);
  if (tag >= Tag::kMethodHandle && file.major_version < (tag == Tag::kDynamic ? kJava11 : kJava7)) {
    format_error("Class file version does not support constant tag {}", static_cast<int>(tag));
  }
  switch (tag) {
    case Tag::kUtf8:
      if (!is_modified_utf8(pool.utf8(index), file.major_version < kJava4)) {
        format_error("Illegal UTF8 string at constant pool index {}", index);
      }
      break;
    case Tag::kNameAndType: require_tag(pool, pool.second(index), Tag::kUtf8); [[fallthrough]];
    case Tag::kClass:
    case Tag::kString:
    case Tag::kMethodType: require_tag(pool, pool.first(index), Tag::kUtf8); break;
    case Tag::kFieldref:
    case Tag::kMethodref:
    case Tag::kInterfaceMethodref: require_tag(pool, pool.first(index), Tag::kClass); [[fallthrough]];
    case Tag::kDynamic:
    case Tag::kInvokeDynamic: require_tag(pool, pool.second(index), Tag::kNameAndType); break;
    case Tag::kMethodHandle: check_handle_link(file, pool.method_handle(index)); break;
    case Tag::kModule:
    case Tag::kPackage: format_error("Unknown constant tag {}", static_cast<int>(tag));
    default: break;
  }
}

void check_entry_text(const ConstantPool& pool, size_t index, NameChecker& names) {
  switch (Tag tag = pool.tag(index)) {
    case Tag::kClass: names.check_class_name(pool.text(index)); break;
    case Tag::kMethodType: names.check_method_descriptor(pool.text(index)); break;
    case Tag::kNameAndType:
      if (auto [name, descriptor] = pool.name_and_type(index); descriptor.starts_with('(')) {
        names.check_method(name, descriptor);
      } else {
        names.check_field(name, descriptor);
      }
      break;
    case Tag::kFieldref:
    case Tag::kMethodref:
    case Tag::kInterfaceMethodref:
    case Tag::kDynamic:
    case Tag::kInvokeDynamic: {
      auto [name, descriptor] = pool.name_and_type(pool.second(index));
      bool is_method = tag != Tag::kFieldref && tag != Tag::kDynamic;
      if (descriptor.starts_with('(') != is_method) {
        format_error("{} \"{}\" has illegal signature \"{}\"", is_method ? "Method" : "Field", name, descriptor);
      }
      if (tag == Tag::kMethodref && name == "<clinit>")
        format_error("Bad method name at constant pool index {}", index);
      break;
    }
    case Tag::kMethodHandle: {
      auto [kind, member] = pool.method_handle(index);
      bool is_method = kind >= ReferenceKind::kInvokeVirtual && kind <= ReferenceKind::kNewInvokeSpecial;
      if (is_method && (pool.member(member).name == "<init>") != (kind == ReferenceKind::kNewInvokeSpecial)) {
        format_error("Bad method name for the method handle at constant pool index {}", index);
      }
      break;
    }
    default: break;
  }
}

}  // namespace

void check_pool(const ClassFile& file) {
  for (size_t index = 1; index < file.pool.size(); ++index) check_entry_links(file, index);
  NameChecker names(file.major_version);
  for (size_t index = 1; index < file.pool.size(); ++index) check_entry_text(file.pool, index, names);
}

}  // namespace tenure::classfile
