// What -ea and -da mean for a class (JLS 14.10).

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_loading.h"
#include "runtime/loading.h"
#include "runtime/strings.h"

namespace tenure::runtime::jdk {
namespace {

constexpr std::string_view kPackageRuleSuffix = "...";

std::optional<bool> last_assertion_rule(std::string_view name) {
  std::optional<bool> enabled;
  for (const auto& rule : vm.settings->assertion_rules) {
    if (rule.first == name) enabled = rule.second;
  }
  return enabled;
}

// The most specific rule wins: the class's, then its package's, then those of the packages around that.
bool desired_assertion_status(JavaThread& /*thread*/, Class& cls) {
  if (!vm.settings->assertion_rules.empty()) {
    if (const auto enabled = last_assertion_rule(cls.java_name())) return *enabled;
    std::string_view package = cls.package();
    do {
      if (const auto enabled = last_assertion_rule(classfile::dotted(package).append(kPackageRuleSuffix)))
        return *enabled;
      package = package_of(package);
    } while (!package.empty());
  }
  return cls.loader().is_boot() ? vm.settings->system_assertions : vm.settings->user_assertions;
}

void list_assertion_rules(JavaThread& thread, Handle directives, bool for_packages) {
  auto rules = vm.settings->assertion_rules;
  std::erase_if(rules, [&](const auto& rule) { return rule.first.ends_with(kPackageRuleSuffix) != for_packages; });
  const auto count = static_cast<int32_t>(rules.size());
  const Handle names = thread.keep(new_object_array(thread, kString.loaded(thread), count));
  const Handle enabled = thread.keep(new_array(thread, primitive_array_class(BasicType::kBoolean), count));
  for (int32_t i = 0; i < count; ++i) {
    std::string_view text = rules[i].first;
    if (for_packages) text.remove_suffix(kPackageRuleSuffix.size());
    Object* name = new_string(thread, text);
    store_element(names.array(), i, name);
    enabled.array()->elements<bool>()[i] = rules[i].second;
  }
  (for_packages ? kDirectivesPackages : kDirectivesClasses).set(directives, names.array());
  (for_packages ? kDirectivesPackageEnabled : kDirectivesClassEnabled).set(directives, enabled.array());
}

Handle retrieve_directives(JavaThread& thread) {
  const Handle directives = thread.keep(new_instance(thread, kAssertionDirectives.initialized(thread)));
  for (const bool for_packages : {false, true}) list_assertion_rules(thread, directives, for_packages);
  kDirectivesDefault.set(directives, vm.settings->user_assertions);
  return directives;
}

const Builtins kClassAssertions(kClass.name(), {builtin<desired_assertion_status>("desiredAssertionStatus0")});
const Builtins kClassLoaderAssertions(kClassLoader.name(), {builtin<retrieve_directives>("retrieveDirectives")});

}  // namespace
}  // namespace tenure::runtime::jdk
