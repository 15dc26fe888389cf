// JVMS 5.4.1 and 5.4.2: verifying a class, and preparing the tables that make a call's selection one or two loads.
//
// The vtable has a slot for each method of a class that can be overridden. It begins as a copy of the superclass's, so
// a slot means the same in every subclass. An interface's methods cannot have fixed slots, since a class may implement
// any set of interfaces; instead the class has one itable for each, and a call searches the list:
//
//   class ArrayList    vtable:  | hashCode | equals | clone | ... | size | get | ... | trimToSize |
//                      itables: List -> | size | isEmpty | ... |,  Collection -> | ... |,  Iterable -> | ... |

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "platform/sync.h"
#include "runtime/access.h"
#include "runtime/loading.h"
#include "runtime/selection.h"
#include "runtime/verification.h"
#include "runtime/vm.h"

namespace tenure::runtime {
namespace {

constinit platform::Mutex table_building_lock;

bool is_visible_everywhere(const Method& method) { return method.is_public() || method.is_protected(); }

}  // namespace

// Builds one class's tables. Its supertypes are linked.
class Linker {
 public:
  explicit Linker(Class& cls) : cls_(cls) {}

  std::optional<Refusal> build_tables() {
    const std::lock_guard guard(table_building_lock);
    if (cls_.is_linked()) return std::nullopt;
    if (cls_.is_interface()) {
      number_interface_methods();
    } else {
      build_vtable();
      if (!cls_.is_abstract()) build_itables();
    }
    if (refusal_) return refusal_;

    itables_.push_back({nullptr, nullptr});
    cls_.vtable_length_ = vtable_.size();
    cls_.vtable_ = permanent_copy(vtable_);
    cls_.itables_ = permanent_copy(itables_);
    cls_.state_.store(Class::State::kLinked, std::memory_order_release);
    return std::nullopt;
  }

 private:
  template <class T>
  static T* permanent_copy(const std::vector<T>& table) {
    T* copy = new T[table.size()];
    std::ranges::copy(table, copy);
    return copy;
  }

  void number_interface_methods() {
    for (Method& method : cls_.methods()) {
      if (method.is_virtual()) method.table_index = cls_.itable_length_++;
    }
  }

  void build_vtable() {
    if (const Class* superclass = cls_.superclass()) {
      vtable_.reserve(superclass->vtable_length_ + cls_.methods().size());
      vtable_.assign(superclass->vtable_, superclass->vtable_ + superclass->vtable_length_);
    }
    for (Method& method : cls_.methods()) {
      if (!method.is_virtual()) continue;
      Method* entry = method.is_abstract() ? nullptr : &method;
      uint32_t index = override_inherited(method, entry);
      if (entry != nullptr && (method.is_final() || cls_.is_final())) continue;
      if (index == Method::kNoIndex) {
        index = vtable_.size();
        vtable_.push_back(entry);
      }
      method.table_index = index;
    }
  }

  // Puts `entry` in the slot of every method that `method` overrides (JVMS 5.4.5). Gives one that it can also use as
  // its own, if any: exactly the same subclasses must be able to override both.
  uint32_t override_inherited(const Method& method, Method* entry) {
    uint32_t shared_index = Method::kNoIndex;
    overridden_.clear();
    for (const Class* ancestor = cls_.superclass(); ancestor != nullptr; ancestor = ancestor->superclass()) {
      Method* inherited = ancestor->declared_method(method.name, method.descriptor);
      if (inherited == nullptr || inherited->table_index == Method::kNoIndex) continue;
      const auto overrides_it = [&](const Method* between) { return can_override(*between->owner, *inherited); };
      if (!can_override(cls_, *inherited) && std::ranges::none_of(overridden_, overrides_it)) continue;

      overridden_.push_back(inherited);
      inherited->overridden = true;
      vtable_[inherited->table_index] = entry;
      constrain(method, *inherited);
      if (is_visible_everywhere(method) == is_visible_everywhere(*inherited) && can_override(cls_, *inherited)) {
        shared_index = inherited->table_index;
      }
    }
    return shared_index;
  }

  void build_itables() {
    for (const Class* interface : cls_.all_interfaces()) {
      if (interface->itable_length_ == 0) continue;
      auto** methods = new Method*[interface->itable_length_]();
      for (const Method& declared : interface->methods()) {
        if (!declared.is_virtual()) continue;
        const Selection selection = select_implementation(cls_, declared);
        if (!selection.is_callable() || !selection.method->is_public()) continue;
        methods[declared.table_index] = selection.method;
        constrain(*selection.method, declared);
      }
      itables_.push_back({interface, methods});
    }
  }

  // JVMS 5.4.2: a call compiled against one method will pass its arguments to the other.
  void constrain(const Method& selected, const Method& declared) {
    const Class &own = *selected.owner, &other = *declared.owner;
    const auto type = constrain_loaders(selected.descriptor, own.loader(), other.loader());
    if (!type || refusal_) return;
    const std::string disagreement =
        fmt::format("have different Class objects for the type {} used in the signature", classfile::dotted(*type));
    if (other.is_interface()) {
      refusal_ = {kLinkageError,
                  fmt::format("loader constraint violation in interface itable initialization for class {}: when "
                              "selecting method '{}' the class loader {} for super interface {}, and the class loader "
                              "{} of the selected method's {}, {} {} ({}; {})",
                              cls_.java_name(), declared.signature(), other.loader().description(), other.java_name(),
                              own.loader().description(), kind_of(own), own.java_name(), disagreement,
                              whereabouts_with_parent(other), whereabouts_with_parent(own))};
    } else {
      refusal_ = {kLinkageError,
                  fmt::format("loader constraint violation for class {}: when selecting overriding method '{}' the "
                              "class loader {} of the selected method's type {} and the class loader {} for its super "
                              "type {} {} ({}; {})",
                              cls_.java_name(), selected.signature(), own.loader().description(), own.java_name(),
                              other.loader().description(), other.java_name(), disagreement,
                              whereabouts_with_parent(own), whereabouts_with_parent(other))};
    }
  }

  Class& cls_;
  std::vector<Method*> vtable_;
  std::vector<Class::Itable> itables_;
  std::vector<const Method*> overridden_;
  std::optional<Refusal> refusal_;
};

void link(JavaThread& thread, Class& cls) {
  if (cls.is_linked()) return;
  if (Class* superclass = cls.superclass()) link(thread, *superclass);
  for (Class* interface : cls.interfaces()) link(thread, *interface);
  // Verifying runs class loaders, so it holds no lock. Threads that race merely repeat it.
  if (!cls.is_trusted() && vm.settings->verify_classes) verify_class(thread, cls);
  if (const auto refusal = Linker(cls).build_tables()) refusal->raise(thread);
}

}  // namespace tenure::runtime
