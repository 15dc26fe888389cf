// Finding members by name (JVMS 5.4.3.2 to 5.4.3.4), and methods by receiver (JVMS 5.4.6).

#include "runtime/selection.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/exceptions.h"
#include "runtime/resolution.h"

namespace tenure::runtime {
namespace {

Method* declared_virtual_method(const Class& cls, std::string_view name, std::string_view descriptor) {
  Method* method = cls.declared_method(name, descriptor);
  return method != nullptr && method->is_virtual() ? method : nullptr;
}

Field* declared_visible_field(const Class& cls, std::string_view name, std::string_view descriptor) {
  Field* field = cls.declared_field(name, descriptor);
  return field != nullptr && field->info != nullptr ? field : nullptr;
}

// Depth first. Going down only where the field is keeps a lattice of interfaces from being walked once per path.
Field* lookup_in_superinterfaces(const Class& cls, std::string_view name, std::string_view descriptor) {
  const auto declares = [&](const Class* interface) { return interface->declared_field(name, descriptor) != nullptr; };
  for (const Class* interface : cls.interfaces()) {
    if (Field* field = interface->declared_field(name, descriptor)) return field;
    if (std::ranges::any_of(interface->all_interfaces(), declares)) {
      return lookup_in_superinterfaces(*interface, name, descriptor);
    }
  }
  return nullptr;
}

[[noreturn]] void throw_abstract_method(JavaThread& thread, const Method& resolved, const Class& receiver,
                                        const Method* selected) {
  std::string message = fmt::format(
      "Receiver class {} does not define or inherit an implementation of the resolved method '{}{}' of {} {}.",
      receiver.java_name(), resolved.is_abstract() ? "abstract " : "", spell_method(resolved.name, resolved.descriptor),
      kind_of(*resolved.owner), resolved.owner->java_name());
  if (selected != nullptr && selected != &resolved) {
    message += fmt::format(" Selected method is 'abstract {}'.", selected->signature());
  }
  throw_new(thread, kAbstractMethodError, message);
}

}  // namespace

Field* lookup_field(Class& cls, std::string_view name, std::string_view descriptor) {
  for (const Class* ancestor = &cls; ancestor != nullptr; ancestor = ancestor->superclass()) {
    if (Field* field = declared_visible_field(*ancestor, name, descriptor)) return field;
    if (Field* field = lookup_in_superinterfaces(*ancestor, name, descriptor)) return field;
  }
  return nullptr;
}

Method* lookup_method(Class& cls, std::string_view name, std::string_view descriptor) {
  for (const Class* ancestor = &cls; ancestor != nullptr; ancestor = ancestor->superclass()) {
    Method* method = ancestor->declared_method(name, descriptor);
    if (method == nullptr) continue;
    // Of Object's methods, an interface sees only the public instance ones.
    if (ancestor == &cls || !cls.is_interface() || (method->is_public() && method->is_virtual())) return method;
  }
  return select_from_superinterfaces(cls, name, descriptor).method;
}

Selection select_from_superinterfaces(const Class& cls, std::string_view name, std::string_view descriptor) {
  std::vector<Method*> candidates;
  for (const Class* interface : cls.all_interfaces()) {
    if (Method* method = declared_virtual_method(*interface, name, descriptor)) candidates.push_back(method);
  }

  Selection selection;
  for (Method* candidate : candidates) {
    const auto is_more_specific = [&](const Method* other) {
      return other != candidate && other->owner->is_subtype_of(*candidate->owner);
    };
    if (std::ranges::any_of(candidates, is_more_specific)) continue;
    if (selection.method == nullptr || (selection.method->is_abstract() && !candidate->is_abstract())) {
      selection.method = candidate;
    } else if (!candidate->is_abstract() && selection.rival == nullptr) {
      selection.rival = candidate;
    }
  }
  return selection;
}

Selection select_implementation(const Class& receiver, const Method& resolved) {
  for (const Class* ancestor = &receiver; ancestor != nullptr; ancestor = ancestor->superclass()) {
    if (Method* method = declared_virtual_method(*ancestor, resolved.name, resolved.descriptor)) return {method};
  }
  return select_from_superinterfaces(receiver, resolved.name, resolved.descriptor);
}

Refusal refuse_rival_defaults(const Selection& selection) {
  return {kIncompatibleClassChangeError,
          fmt::format("Conflicting default methods: {0}.{2} {1}.{2}", selection.method->owner->name(),
                      selection.rival->owner->name(), selection.method->name)};
}

Method& select_method(JavaThread& thread, Method& resolved, Class& receiver) {
  if (!resolved.owner->is_interface()) {
    if (resolved.table_index == Method::kNoIndex) return resolved;
    if (Method* method = receiver.select_virtual(resolved.table_index)) return *method;
    throw_abstract_method(thread, resolved, receiver, select_implementation(receiver, resolved).method);
  }

  if (resolved.is_virtual()) {
    if (Method* method = receiver.select_interface(resolved)) return *method;
  }
  if (!receiver.is_subtype_of(*resolved.owner)) throw_not_implementing(thread, receiver, *resolved.owner);
  if (!resolved.is_virtual()) return resolved;

  const Selection selection = select_implementation(receiver, resolved);
  if (selection.rival != nullptr) refuse_rival_defaults(selection).raise(thread);
  if (selection.method != nullptr && !selection.method->is_public()) {
    throw_new(thread, kIllegalAccessError,
              fmt::format("'{}'", method_signature(receiver, resolved.name, resolved.descriptor)));
  }
  if (!selection.is_callable()) throw_abstract_method(thread, resolved, receiver, selection.method);
  return *selection.method;
}

void throw_not_implementing(JavaThread& thread, Class& receiver, Class& interface) {
  throw_new(thread, kIncompatibleClassChangeError,
            fmt::format("Class {} does not implement the requested interface {}", receiver.java_name(),
                        interface.java_name()));
}

}  // namespace tenure::runtime
