// Method.invoke and Constructor.newInstance, once the JDK has checked access.

#include <array>
#include <limits>
#include <vector>

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_reflect.h"
#include "runtime/jdk/reflection.h"
#include "runtime/jdk/widening.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"

namespace tenure::runtime::jdk {
namespace {

// The slots of one reflective call. They are not roots, so nothing may collect between filling them and the call.
class ReflectiveArguments {
 public:
  ReflectiveArguments(JavaThread& thread, const Method& method, Object* receiver, Array* types, Array* arguments) {
    const int32_t count = types->length();
    if ((arguments != nullptr ? arguments->length() : 0) != count) {
      throw_new(thread, "java/lang/IllegalArgumentException", "wrong number of arguments");
    }
    if (method.argument_slots > few_.size()) many_.resize(method.argument_slots);
    slots_ = {many_.empty() ? few_.data() : many_.data(), method.argument_slots};

    size_t next = 0;
    if (!method.is_static()) slots_[next++] = Value::of(receiver);
    for (int32_t i = 0; i < count; ++i) {
      const Class& type = *Class::from_mirror(load_element(types, i));
      slots_[next] = convert(thread, load_element(arguments, i), type);
      next += classfile::slot_count(type.basic_type());
    }
  }

  std::span<const Value> slots() const { return slots_; }

 private:
  static Value convert(JavaThread& thread, Object* argument, const Class& type) {
    if (type.is_primitive()) return unbox_and_widen(thread, argument, type.basic_type());
    if (argument != nullptr && !Class::of(argument).is_subtype_of(type)) throw_argument_mismatch(thread);
    return Value::of(argument);
  }

  std::array<Value, 8> few_;
  std::vector<Value> many_;
  std::span<Value> slots_;
};

template <class Action>
decltype(auto) as_invocation_target(JavaThread& thread, Action action) {
  try {
    return action();
  } catch (const JavaException&) {
    const Handle cause = thread.keep(thread.take_pending_exception());
    throw_object(thread, kInvocationTargetExceptionConstructor.construct(thread, cause).get());
  }
}

Value call_reflectively(JavaThread& thread, Method& method, Handle receiver, Array* types, Handle arguments) {
  const ReflectiveArguments converted(thread, method, receiver.get(), types, arguments.array());
  return as_invocation_target(thread, [&] { return thread.stack().call(method, converted.slots()); });
}

Method& select_reflectively(JavaThread& thread, Method& declared, Handle receiver) {
  if (declared.is_static()) return declared;
  if (!receiver) throw_null_pointer(thread);
  Class& actual = Class::of(receiver.get());
  if (!actual.is_subtype_of(*declared.owner)) {
    throw_new(thread, "java/lang/IllegalArgumentException", "object is not an instance of declaring class");
  }
  return as_invocation_target(thread, [&]() -> Method& { return select_method(thread, declared, actual); });
}

Object* invoke_reflected_method(JavaThread& thread, Handle reflected, Handle receiver, Handle arguments) {
  Method& declared = method_of(reflected.get());
  if (!declared.owner->is_initialized()) initialize(thread, *declared.owner);
  Method& selected = select_reflectively(thread, declared, receiver);
  const Value result =
      call_reflectively(thread, selected, receiver, kReflectedMethod.parameter_types.get(reflected.get()), arguments);
  return box(thread, Class::from_mirror(kReflectedMethodReturnType.get(reflected.get()))->basic_type(), result);
}

Handle invoke_reflected_constructor(JavaThread& thread, Handle reflected, Handle arguments) {
  Method& constructor = method_of(reflected.get());
  if (!constructor.owner->is_initialized()) initialize(thread, *constructor.owner);
  const Handle instance = thread.keep(new_instance(thread, *constructor.owner));
  call_reflectively(thread, constructor, instance, kReflectedConstructor.parameter_types.get(reflected.get()),
                    arguments);
  return instance;
}

// After this many calls the JDK would write a class to make the call, which pays off only under a compiler.
int32_t never_inflate(JavaThread& /*thread*/) { return std::numeric_limits<int32_t>::max(); }

const Builtins kMethodAccessorBuiltins("jdk/internal/reflect/NativeMethodAccessorImpl",
                                       {builtin<invoke_reflected_method>("invoke0")});
const Builtins kConstructorAccessorBuiltins("jdk/internal/reflect/NativeConstructorAccessorImpl",
                                            {builtin<invoke_reflected_constructor>("newInstance0")});
const Builtins kReflectionFactoryBuiltins("jdk/internal/reflect/ReflectionFactory",
                                          {leaf<never_inflate>("inflationThreshold")});

}  // namespace
}  // namespace tenure::runtime::jdk
