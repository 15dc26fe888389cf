#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/module.h"

namespace tenure::runtime {

class Class;

// The VM's side of a class loader: its name space of classes and packages. Never freed. Any thread may use it.
class ClassLoader {
 public:
  enum class Kind {
    kBoot,
    kPlatform,
    kApplication,
    kReflection,  // Holds one accessor that core reflection generated.
    kCustom,
  };

  ClassLoader() = default;                                    // The boot loader.
  ClassLoader(Object* java_loader, ClassLoader* name_space);  // For loader_of().

  Kind kind() const { return kind_; }
  bool is_boot() const { return kind_ == Kind::kBoot; }
  bool is_privileged() const { return kind_ <= Kind::kPlatform; }
  bool is_builtin() const { return kind_ <= Kind::kApplication; }
  bool is_parallel_capable() const { return parallel_capable_; }
  Object* object() const;
  std::string description() const;  // As HotSpot's messages spell it: "'app'", "a.B @1b6d3586".
  // Whose name space the classes defined here see: for a reflection loader its parent's, otherwise its own.
  ClassLoader& name_space() { return *name_space_; }

  // The classes of which this is an initiating loader (JVMS 5.3).
  Class* find(std::string_view name) const;
  // Gives the class that the name means from now on: an earlier one stays. Null if `cls` would break a constraint.
  Class* record(Class& cls);
  // JVMS 5.3.4: both loaders must mean the same class by this name. False if they cannot. The view is kept.
  static bool constrain(std::string_view name, ClassLoader& first, ClassLoader& second);
  Class* constrained_class(std::string_view name) const;

  Module& unnamed_module() { return unnamed_module_; }
  Package* find_package(std::string_view name) const;
  Package& add_package(std::string_view name, Module& module);  // An earlier one stays, in its own module.
  std::vector<Package*> packages() const;

 private:
  // Loaders that must agree about one name, and the class that they mean, once one of them has loaded it.
  struct Constraint {
    Class* cls = nullptr;
    std::vector<ClassLoader*> loaders;
  };
  Constraint& constraint_on(std::string_view name);

  Kind kind_ = Kind::kBoot;
  bool parallel_capable_ = true;
  gc::AnySlot* object_ = nullptr;
  ClassLoader* name_space_ = this;
  Module unnamed_module_{*this};
  std::unordered_map<std::string_view, Class*> classes_;
  std::unordered_map<std::string_view, Constraint*> constraints_;
  std::unordered_map<std::string_view, Package*> packages_;
};

std::string_view package_of(std::string_view class_name);

// Constrains every class that a member's descriptor names. Gives the first about which the loaders disagree.
std::optional<std::string_view> constrain_loaders(std::string_view descriptor, ClassLoader& first, ClassLoader& second);

}  // namespace tenure::runtime
