#include "runtime/access.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/exceptions.h"
#include "runtime/monitor.h"
#include "runtime/resolution.h"

namespace tenure::runtime {
namespace {

bool share_package(const Class& first, const Class& second) {
  return &first.runtime_package() == &second.runtime_package();
}

// A class whose claim to a nest fails is its own host.
Class& settle_nest_host(Class& cls, Class* claimed) {
  const auto names_cls = [&](uint16_t index) { return claimed->file()->pool.text(index) == cls.name(); };
  const bool is_member = claimed != nullptr && !claimed->is_array() && share_package(cls, *claimed) &&
                         std::ranges::any_of(claimed->file()->nest_members, names_cls);
  Class* host = is_member ? claimed : &cls;
  Class* earlier = nullptr;
  return cls.known_nest_host().compare_exchange_strong(earlier, host) ? *host : *earlier;
}

Class* peek_nest_host(Class& cls) {
  if (Class* host = cls.known_nest_host().load(std::memory_order_acquire)) return host;
  if (cls.file() == nullptr || cls.file()->nest_host == 0) return &cls;
  Class* claimed = peek_class(cls, cls.file()->nest_host);
  return claimed != nullptr ? &settle_nest_host(cls, claimed) : nullptr;
}

std::string_view visibility_word(const Member& member) {
  if (member.is_protected()) return "protected ";
  return member.is_private() ? "private " : "";
}

}  // namespace

ClassAccess class_access(const Class& from, const Class& target) {
  if (share_package(from, target) || from.is_reflection_accessor()) return ClassAccess::kAllowed;
  if (!target.is_public()) return ClassAccess::kNotPublic;
  if (from.module() == target.module()) return ClassAccess::kAllowed;
  if (!from.module()->reads(*target.module())) return ClassAccess::kNotRead;
  return target.runtime_package().is_exported_to(*from.module()) ? ClassAccess::kAllowed : ClassAccess::kNotExported;
}

bool can_access(Class& from, Class& target) { return class_access(from, target) == ClassAccess::kAllowed; }

std::string explain_class_access(JavaThread& thread, const Class& from, const Class& target) {
  const Class& element = target.element_type();
  const ClassAccess access = class_access(from, element);
  if (access == ClassAccess::kNotPublic) {
    return fmt::format("failed to access class {} from class {} ({})", element.java_name(), from.java_name(),
                       whereabouts(element, from));
  }
  const auto module_of = [&](const Class& cls) {
    const Module& module = *cls.module();
    if (module.is_named()) return module.description();
    return fmt::format("{} @{:#x}", module.description(), identity_hash(thread, module.object()));
  };
  const std::string reader = module_of(from), holder = module_of(element);
  const std::string reason =
      access == ClassAccess::kNotRead
          ? fmt::format("{} does not read {}", reader, holder)
          : fmt::format("{} does not export {} to {}", holder, classfile::dotted(element.package()), reader);
  return fmt::format("class {} (in {}) cannot access class {} (in {}) because {}", from.java_name(), reader,
                     element.java_name(), holder, reason);
}

Class& nest_host(JavaThread& thread, Class& cls) {
  if (Class* host = peek_nest_host(cls)) return *host;
  Class* claimed = nullptr;
  try {
    claimed = &resolve_class(thread, cls, cls.file()->nest_host);
  } catch (const JavaException&) {
    if (pending_is(thread, "java/lang/VirtualMachineError")) throw;
    thread.take_pending_exception();
  }
  return settle_nest_host(cls, claimed);
}

bool is_known_accessible(Class& from, const Member& member, const Class& referenced) {
  Class& owner = *member.owner;
  if (member.is_public() || &from == &owner || from.is_reflection_accessor()) return true;
  if (member.is_private()) {
    const Class* host = peek_nest_host(from);
    return host != nullptr && host == peek_nest_host(owner);
  }
  if (share_package(from, owner)) return true;
  if (!member.is_protected()) return false;
  if (referenced.is_array() && member.name == "clone") return true;  // An array's is public (JLS 10.7).
  return from.is_subtype_of(owner) &&
         (member.is_static() || from.is_subtype_of(referenced) || referenced.is_subtype_of(from));
}

bool can_access(JavaThread& thread, Class& from, const Member& member, Class& referenced) {
  if (is_known_accessible(from, member, referenced)) return true;
  return member.is_private() && &nest_host(thread, from) == &nest_host(thread, *member.owner);
}

Refusal refuse_access(const Class& from, const Field& field) {
  return {kIllegalAccessError,
          fmt::format("class {} tried to access {}field {}.{} ({})", from.java_name(), visibility_word(field),
                      field.owner->java_name(), field.name, whereabouts(from, *field.owner))};
}

Refusal refuse_access(const Class& from, const Method& method) {
  return {kIllegalAccessError, fmt::format("class {} tried to access {}{}method '{}' ({})", from.java_name(),
                                           method.is_abstract() ? "abstract " : "", visibility_word(method),
                                           method.signature(), whereabouts(from, *method.owner))};
}

bool can_override(const Class& subclass, const Method& inherited) {
  return inherited.is_virtual() &&
         (inherited.is_public() || inherited.is_protected() || share_package(subclass, *inherited.owner));
}

}  // namespace tenure::runtime
