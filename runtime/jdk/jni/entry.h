#pragma once

#include <type_traits>

#include "runtime/class.h"
#include "runtime/exceptions.h"
#include "runtime/jdk/jni/environment.h"

// X(name in JNI's function names, C type)
#define TENURE_JNI_PRIMITIVES(X) \
  X(Boolean, jboolean)           \
  X(Byte, jbyte)                 \
  X(Char, jchar)                 \
  X(Short, jshort)               \
  X(Int, jint)                   \
  X(Long, jlong)                 \
  X(Float, jfloat)               \
  X(Double, jdouble)

namespace tenure::runtime::jdk::jni {

template <class T>
concept AnyReference = std::is_convertible_v<T, jobject>;

// What the VM's own code calls a value of this JNI type.
template <class T>
using VmType = std::conditional_t<AnyReference<T>, Object*, T>;

// A jobject on its way in, which becomes whatever the function asks for.
struct Reference {
  JavaThread& thread;
  jobject raw;

  operator Handle() const { return thread.keep(resolve(raw)); }
  operator Class&() const {
    if (resolve(raw) == nullptr) throw_null_pointer(thread);
    return *Class::from_mirror(resolve(raw));
  }
};

// Keeps a thread that came from native code running.
class InVm {
 public:
  explicit InVm(Environment& environment) : environment_(environment) { environment_.enter_vm(); }
  ~InVm() { environment_.leave_vm(); }
  InVm(const InVm&) = delete;
  InVm& operator=(const InVm&) = delete;

 private:
  Environment& environment_;
};

// The way back into the VM. An object result becomes a local reference. A Java exception stays pending for the native
// code to find, and gives a result of zero.
template <class Result, class Body>
Result enter(JNIEnv* env, const Body& body) {
  Environment& environment = Environment::of(env);
  const InVm in_vm(environment);
  const auto scoped = [&] {
    const HandleScope scope(environment.thread());
    return body(environment.thread());
  };
  try {
    if constexpr (AnyReference<Result>) {
      return static_cast<Result>(environment.new_local(scoped()));
    } else if constexpr (std::is_pointer_v<Result>) {
      return reinterpret_cast<Result>(scoped());
    } else {
      return static_cast<Result>(scoped());
    }
  } catch (const JavaException&) {
    return Result();
  }
}

template <class T>
decltype(auto) incoming(JavaThread& thread, T argument) {
  if constexpr (AnyReference<T>) {
    return Reference{thread, argument};
  } else if constexpr (std::is_same_v<T, jmethodID>) {
    return *reinterpret_cast<Method*>(argument);
  } else if constexpr (std::is_same_v<T, jfieldID>) {
    return *reinterpret_cast<Field*>(argument);
  } else {
    return argument;
  }
}

// Puts a function that is written like the rest of the VM into the function table, whose slot gives its C signature:
//
//   jsize array_length(JavaThread& thread, Handle array);
//   install<array_length>(table.GetArrayLength);
template <auto kFunction, class Result, class... Parameters>
void install(Result (*&slot)(JNIEnv*, Parameters...)) {
  slot = [](JNIEnv* env, Parameters... arguments) {
    return enter<Result>(env, [&](JavaThread& thread) { return kFunction(thread, incoming(thread, arguments)...); });
  };
}

// For the few functions whose failure is JNI_ERR rather than zero.
template <class Body>
jint status_of(const Body& body) {
  try {
    body();
    return JNI_OK;
  } catch (const JavaException&) {
    return JNI_ERR;
  }
}

}  // namespace tenure::runtime::jdk::jni
