// JVMS 4.1 and 4.5 to 4.7. Where old compilers broke a rule, HotSpot applies it only from some version on; so do we.

#include <algorithm>
#include <array>
#include <bit>

#include "classfile/attributes.h"
#include "classfile/descriptor.h"
#include "classfile/format_check.h"
#include "classfile/name_check.h"

namespace tenure::classfile {
namespace {

constexpr int kMaxParameterSlots = 255;
constexpr size_t kMaxCodeSize = 65535;

constexpr bool any_flag(uint16_t access, int flags) { return (access & flags) != 0; }

bool has_one_visibility(uint16_t access) { return std::popcount(access & 7U) <= 1; }

// Sorts `items`, and gives one that occurs twice, or null.
template <typename Item>
const Item* find_duplicate(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  auto duplicate = std::adjacent_find(items.begin(), items.end());
  return duplicate == items.end() ? nullptr : &*duplicate;
}

Tag constant_value_tag(std::string_view descriptor) {
  switch (basic_type(descriptor)) {
    case BasicType::kLong: return Tag::kLong;
    case BasicType::kFloat: return Tag::kFloat;
    case BasicType::kDouble: return Tag::kDouble;
    case BasicType::kReference:
      if (descriptor != "Ljava/lang/String;") format_error("ConstantValue for type {}", descriptor);
      return Tag::kString;
    default: return Tag::kInteger;
  }
}

class ClassChecker {
 public:
  explicit ClassChecker(ClassFile& file) : file_(file), pool_(file.pool), names_(file.major_version) {}

  void check() {
    check_class_flags(file_.access);
    if (is_interface() && file_.super_name != kObjectName) {
      format_error("Interfaces must have java.lang.Object as superclass");
    }
    std::vector<std::string_view> interfaces = file_.interfaces;
    if (const auto* name = find_duplicate(interfaces)) format_error("Duplicate interface name \"{}\"", *name);
    check_members(file_.fields, "field", &ClassChecker::check_field);
    check_members(file_.methods, "method", &ClassChecker::check_method);
    check_attributes(file_.attributes, kOfClass, {});
    check_inner_classes();
    check_bootstrap_methods();
    if (file_.nest_host != 0 && file_.attribute(file_.attributes, "NestMembers")) {
      format_error("Conflicting NestHost and NestMembers attributes");
    }
    if (file_.permitted_subclasses && any_flag(file_.access, kFinal)) {
      format_error("PermittedSubclasses attribute in a final class");
    }
    if (!file_.record_components) return;
    for (const Member& component : *file_.record_components) {
      names_.check_field(component.name, component.descriptor);
      check_attributes(component.attributes, kOfComponent, component);
    }
  }

 private:
  using Key = std::array<uint16_t, 4>;

  bool is_interface() const { return any_flag(file_.access, kInterface); }
  int since(Version version, int flags) const { return file_.major_version >= version ? flags : 0; }
  int before(Version version, int flags) const { return file_.major_version < version ? flags : 0; }

  void check_class_flags(uint16_t access) const {
    bool legal = any_flag(access, kInterface)
                     ? any_flag(access, kAbstract) && !any_flag(access, kFinal | since(kJava5, kSuper | kEnum))
                     : !(any_flag(access, kAbstract) && any_flag(access, kFinal)) &&
                           !any_flag(access, since(kJava5, kAnnotation));
    if (!legal) format_error("Illegal class modifiers 0x{:X}", access);
  }

  void check_members(const std::vector<Member>& members, std::string_view kind,
                     void (ClassChecker::*check_member)(const Member&)) {
    std::vector<std::pair<std::string_view, std::string_view>> signatures;
    signatures.reserve(members.size());
    for (const Member& member : members) {
      try {
        (this->*check_member)(member);
      } catch (const Error& error) {
        format_error("{} for {} {}", error.what(), kind, member.name);
      }
      signatures.emplace_back(member.name, member.descriptor);
    }
    if (const auto* twice = find_duplicate(signatures)) {
      format_error("Duplicate {} name \"{}\" with signature \"{}\"", kind, twice->first, twice->second);
    }
  }

  void check_field(const Member& field) {
    constexpr int kConstant = kPublic | kStatic | kFinal;
    uint16_t access = field.access;
    bool legal = is_interface()
                     ? (access & ~(kSynthetic | before(kJava5, kEnum))) == kConstant
                     : has_one_visibility(access) && !(any_flag(access, kFinal) && any_flag(access, kVolatile));
    if (!legal) format_error("Illegal modifiers 0x{:X}", access);
    names_.check_field(field.name, field.descriptor);
    check_attributes(field.attributes, kOfField, field);
  }

  bool has_legal_flags(const Member& method) const {
    uint16_t access = method.access;
    if (method.name == "<clinit>") return access == kStatic;
    if (is_interface() && file_.major_version < kJava8) {
      int forbidden = kStatic | kFinal | kNative | since(kJava5, kPrivate | kProtected | kSynchronized | kStrict);
      return any_flag(access, kPublic) && any_flag(access, kAbstract) && !any_flag(access, forbidden);
    }
    int forbidden = 0;
    if (is_interface()) forbidden |= kProtected | kFinal | kSynchronized | kNative;
    if (method.name == "<init>")
      forbidden |= kStatic | kFinal | kSynchronized | kNative | kAbstract | since(kJava5, kBridge);
    if (any_flag(access, kAbstract)) {
      forbidden |= kPrivate | kStatic | kFinal | kNative | since(kJava5, kSynchronized | before(kJava17, kStrict));
    }
    if (is_interface() && !any_flag(access, kPublic | kPrivate)) return false;
    return has_one_visibility(access) && !any_flag(access, forbidden);
  }

  static int argument_slots(const Member& method) {
    return parameter_slots(method.descriptor) + (any_flag(method.access, kStatic) ? 0 : 1);
  }

  void check_method(const Member& method) {
    names_.check_method(method.name, method.descriptor);
    if (!has_legal_flags(method)) format_error("Illegal modifiers 0x{:X}", method.access);
    if (is_interface() && method.name == "<init>") format_error("A constructor in an interface");
    if (argument_slots(method) > kMaxParameterSlots) format_error("Too many arguments");
    bool has_code = file_.attribute(method.attributes, "Code").has_value();
    if (has_code == any_flag(method.access, kNative | kAbstract)) {
      format_error("{}", has_code ? "Code attribute despite being native or abstract" : "Absent Code attribute");
    }
    check_attributes(method.attributes, kOfMethod, method);
  }

  // Calls `check_body(name, reader)` for each attribute that means something here.
  template <typename Check>
  void for_each_known(Bytes table, AttributeSite site, Check check_body) const {
    std::vector<const KnownAttribute*> seen;
    for_each_attribute(pool_, table, [&](std::string_view name, Bytes body) {
      const KnownAttribute* known = known_attribute(file_, name);
      if (known == nullptr || (known->sites & site) == 0) return;
      if (std::find(seen.begin(), seen.end(), known) != seen.end()) format_error("Multiple '{}' attributes", name);
      if (!known->may_repeat) seen.push_back(known);
      ByteReader reader(body, name);
      if (check_body(name, reader)) reader.expect_end();
    });
  }

  void check_attributes(Bytes table, AttributeSite site, const Member& owner) {
    for_each_known(table, site, [&](std::string_view name, ByteReader& body) {
      if (name == "Code") {
        check_code(read_code(body), owner);
      } else if (name == "Signature") {
        require_utf8(pool_, body.u2());
      } else if (name == "ConstantValue" && any_flag(owner.access, kStatic)) {
        require_tag(pool_, body.u2(), constant_value_tag(owner.descriptor));
      } else if (name == "Exceptions") {
        for (int count = body.u2(); count > 0; --count) require_tag(pool_, body.u2(), Tag::kClass);
      } else if (name == "MethodParameters") {
        for (int count = body.u1(); count > 0; --count) {
          uint8_t* parameter = &file_.bytes[body.bytes(4).data() - file_.bytes.data()];
          if (pool_.tag(load_u2(parameter)) != Tag::kUtf8) store_u2(parameter, 0);
        }
      } else {
        return name == "Synthetic" || name == "Deprecated";  // These two are empty; the rest are not read here.
      }
      return true;
    });
  }

  void check_code(const Code& code, const Member& method) {
    size_t size = code.bytes.size();
    if (size == 0 || size > kMaxCodeSize) format_error("Invalid Code length {}", size);
    if (argument_slots(method) > code.max_locals) format_error("Arguments can't fit into locals");
    for (const ExceptionHandler& handler : code.handlers) {
      if (handler.start >= handler.end || handler.end > size) format_error("Illegal exception table range");
      if (handler.handler >= size) format_error("Illegal exception table handler");
      require_tag_or_zero(pool_, handler.catch_type, Tag::kClass);
    }
    std::vector<Key> variables;
    std::vector<Key> generic_variables;
    for_each_known(code.attributes, kOfCode, [&](std::string_view name, ByteReader& body) {
      if (name == "StackMapTable") return false;
      for (int count = body.u2(); count > 0; --count) {
        if (name == "LineNumberTable") {
          if (body.u4() >> 16 >= size) format_error("Invalid pc in LineNumberTable");
        } else {
          bool generic = name == "LocalVariableTypeTable";
          (generic ? generic_variables : variables).push_back(check_variable(code, read_local_variable(body), generic));
        }
      }
      return true;
    });
    if (variables.empty() || file_.major_version < kJava5) return;
    if (find_duplicate(variables) != nullptr || find_duplicate(generic_variables) != nullptr) {
      format_error("Duplicated local variable table entry");
    }
    if (!std::includes(variables.begin(), variables.end(), generic_variables.begin(), generic_variables.end())) {
      format_error("LocalVariableTypeTable entry without a LocalVariableTable entry");
    }
  }

  Key check_variable(const Code& code, LocalVariable variable, bool generic) {
    if (variable.start >= code.bytes.size() || size_t{variable.start} + variable.length > code.bytes.size()) {
      format_error("Invalid range in a local variable table");
    }
    std::string_view name = require_utf8(pool_, variable.name);
    std::string_view descriptor = require_utf8(pool_, variable.descriptor);
    names_.check_field(name, generic ? "I" : descriptor);  // A generic signature is left to reflection.
    if (variable.slot + (generic ? 1 : slot_count(basic_type(descriptor))) > code.max_locals) {
      format_error("Invalid index {} in a local variable table", variable.slot);
    }
    return {variable.start, variable.length, variable.name, variable.slot};
  }

  void check_inner_classes() const {
    std::vector<Key> entries;
    for (auto [inner, outer, name, access] : file_.inner_classes) {
      if (inner == outer) format_error("Class is both outer and inner class");
      if (outer != 0 && pool_.text(outer).starts_with('[')) format_error("Outer class is an array class");
      check_class_flags(access);
      entries.push_back({inner, outer, name, access});
    }
    if (file_.major_version >= kJava5 && find_duplicate(entries) != nullptr) {
      format_error("Duplicate entry in InnerClasses attribute");
    }
  }

  void check_bootstrap_methods() const {
    for (const BootstrapMethod& method : file_.bootstrap_methods) {
      for (uint16_t argument : method.arguments) {
        if (!is_loadable(pool_.tag(argument))) format_error("Bootstrap argument {} is not a constant", argument);
      }
    }
    for (size_t index = 1; index < pool_.size(); ++index) {
      bool dynamic = pool_.tag(index) == Tag::kDynamic || pool_.tag(index) == Tag::kInvokeDynamic;
      if (dynamic && pool_.first(index) >= file_.bootstrap_methods.size()) {
        format_error("Missing bootstrap method for constant pool index {}", index);
      }
    }
  }

  ClassFile& file_;
  const ConstantPool& pool_;
  NameChecker names_;
};

}  // namespace

void check_class(ClassFile& file) { ClassChecker(file).check(); }

}  // namespace tenure::classfile
