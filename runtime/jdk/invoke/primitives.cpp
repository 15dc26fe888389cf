#include "runtime/jdk/invoke/primitives.h"

#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "platform/sync.h"
#include "runtime/exceptions.h"
#include "runtime/jdk/invoke/linkage.h"
#include "runtime/jdk/known_invoke.h"

namespace tenure::runtime::jdk {
namespace {

struct PrimitiveMethod : Method {
  CallTarget::Kind kind = CallTarget::Kind::kInvokeBasic;
};

Value run_primitive(JavaThread& thread, Method& method, Value* slots) {
  const CallTarget::Kind kind = static_cast<PrimitiveMethod&>(method).kind;
  const std::span<Value> arguments(slots, method.argument_slots);
  if (kind != CallTarget::Kind::kLinkToStatic && slots[0].root() == nullptr) throw_null_pointer(thread);
  if (kind == CallTarget::Kind::kInvokeBasic) return thread.stack().call(handle_target(slots[0].root()), arguments);

  Method* target = &member_target(arguments.back().root());
  if (kind == CallTarget::Kind::kLinkToVirtual || kind == CallTarget::Kind::kLinkToInterface) {
    target = &select_method(thread, *target, Class::of(slots[0].root()));
  }
  return thread.stack().call(*target, arguments.first(arguments.size() - 1));
}

}  // namespace

Method& member_target(Object* member_name) { return *static_cast<Method*>(kMemberNameTarget.get(member_name)); }

Method& handle_target(Object* method_handle) {
  return member_target(kLambdaFormEntry.get(kMethodHandleForm.get(method_handle)));
}

std::optional<CallTarget::Kind> primitive_named(std::string_view name) {
  if (name == "invokeBasic") return CallTarget::Kind::kInvokeBasic;
  if (name == "linkToStatic") return CallTarget::Kind::kLinkToStatic;
  if (name == "linkToSpecial") return CallTarget::Kind::kLinkToSpecial;
  if (name == "linkToVirtual") return CallTarget::Kind::kLinkToVirtual;
  if (name == "linkToInterface") return CallTarget::Kind::kLinkToInterface;
  return std::nullopt;
}

Method* primitive_as_method(Class& owner, std::string_view name, std::string_view descriptor) {
  const std::optional<CallTarget::Kind> kind = primitive_named(name);
  if (!kind) return nullptr;

  static platform::Mutex mutex;
  static auto& methods = *new std::map<std::pair<CallTarget::Kind, std::string>, PrimitiveMethod>;
  const std::lock_guard lock(mutex);
  const auto [entry, is_new] = methods.try_emplace({*kind, std::string(descriptor)});
  PrimitiveMethod& method = entry->second;
  if (is_new) {
    const Method& declared = *owner.declared_method(name);
    const uint16_t access = (declared.access & classfile::kStatic) | classfile::kFinal;
    describe_vm_method(method, owner, access, declared.name, entry->first.second, run_primitive);
    method.kind = *kind;
  }
  return &method;
}

void describe_vm_method(Method& method, Class& owner, uint16_t access, std::string_view name,
                        std::string_view descriptor, NativeFunction body) {
  method.owner = &owner;
  method.access = access | classfile::kNative | classfile::kSynthetic;
  method.name = name;
  method.descriptor = descriptor;
  method.argument_slots = static_cast<uint16_t>(classfile::parameter_slots(descriptor) + (method.is_static() ? 0 : 1));
  method.hidden = true;
  method.native = body;
}

}  // namespace tenure::runtime::jdk
