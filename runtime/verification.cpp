#include "runtime/verification.h"

#include <fmt/core.h>

#include <map>

#include "classfile/verifier.h"
#include "runtime/exceptions.h"
#include "runtime/linkage_errors.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"

namespace tenure::runtime {
namespace {

class LoadingHierarchy final : public classfile::Hierarchy {
 public:
  LoadingHierarchy(JavaThread& thread, Class& verified) : thread_(thread), verified_(verified) {}

  bool is_interface(std::string_view class_name) override { return load(class_name).is_interface(); }

  std::string_view superclass(std::string_view class_name) override {
    Class* superclass = load(class_name).superclass();
    return superclass != nullptr ? name_for(*superclass) : std::string_view();
  }

  bool is_protected_elsewhere(std::string_view class_name, std::string_view name,
                              std::string_view descriptor) override {
    Class& cls = load(class_name);
    const Member* member = descriptor.starts_with('(') ? static_cast<Member*>(lookup_method(cls, name, descriptor))
                                                       : lookup_field(cls, name, descriptor);
    return member != nullptr && member->is_protected() &&
           &member->owner->runtime_package() != &verified_.runtime_package();
  }

 private:
  Class& load(std::string_view name) {
    if (name == verified_.file()->name && !verified_.is_hidden()) return verified_;
    const auto alias = aliases_.find(name);
    return alias != aliases_.end() ? *alias->second : load_class(thread_, verified_.loader(), name);
  }

  // The verifier compares classes by name. A superclass that came through another loader may have a name that means
  // something else here, or nothing; it then gets an alias that no class file can spell.
  std::string_view name_for(Class& cls) {
    if (cls.name().starts_with("java/") || is_visible(cls)) return cls.name();
    for (const auto& [name, aliased] : aliases_) {
      if (aliased == &cls) return name;
    }
    return aliases_.emplace(fmt::format("{};{}", cls.name(), aliases_.size()), &cls).first->first;
  }

  bool is_visible(const Class& cls) {
    try {
      return &load(cls.name()) == &cls;
    } catch (const JavaException&) {
      if (!pending_is(thread_, kLinkageError)) throw;
      thread_.take_pending_exception();
      return false;
    }
  }

  JavaThread& thread_;
  Class& verified_;
  std::map<std::string, Class*, std::less<>> aliases_;
};

}  // namespace

void verify_class(JavaThread& thread, Class& cls) {
  LoadingHierarchy hierarchy(thread, cls);
  try {
    classfile::verify(*cls.file(), hierarchy, cls.is_hidden());
  } catch (const classfile::Error& error) {
    refusal_for(error).raise(thread);
  }
}

}  // namespace tenure::runtime
