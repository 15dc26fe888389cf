#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "classfile/class_file.h"
#include "runtime/value.h"

namespace tenure::runtime {

class Class;
class JavaThread;
struct Method;

// Fields and methods live as long as the VM, and never move.
struct Member {
  Class* owner = nullptr;
  const classfile::Member* info = nullptr;  // Null for a field that the VM injects.
  std::string_view name, descriptor;
  uint16_t access = 0;

  bool is_static() const { return (access & classfile::kStatic) != 0; }
  bool is_public() const { return (access & classfile::kPublic) != 0; }
  bool is_protected() const { return (access & classfile::kProtected) != 0; }
  bool is_private() const { return (access & classfile::kPrivate) != 0; }
  bool is_final() const { return (access & classfile::kFinal) != 0; }
};

struct Field : Member {
  uint32_t offset = 0;  // In the instance, or in the owner's mirror when static.

  BasicType type() const { return classfile::basic_type(descriptor); }
  bool is_volatile() const { return (access & classfile::kVolatile) != 0; }
};

// The body of a native method. `arguments` are the frame's registers, receiver first, and stay roots during the call.
using NativeFunction = Value (*)(JavaThread&, Method&, Value* arguments);

// A shortcut that runs with no frame, so it may not throw, poll, block or collect. It leaves its result in
// arguments[0], or changes nothing and returns false to have the method called as usual. A receiver is not null.
using LeafFunction = bool (*)(JavaThread&, Value* arguments);

struct Method : Member {
  static constexpr uint32_t kNoIndex = UINT32_MAX;

  // The Engine's: where a call enters, null before the first, and whatever else it keeps about this method.
  std::atomic<const void*> entry{nullptr};
  void* engine_data = nullptr;

  // In the vtable, or for an interface's method in that interface's itable. kNoIndex when no subclass can override it.
  uint32_t table_index = kNoIndex;
  uint16_t argument_slots = 0;  // With the receiver.
  // For a class's method: set before a subclass that overrides it can have an instance.
  std::atomic<bool> overridden{false};
  bool hidden = false;            // Left out of stack traces: in a hidden class, or marked @Hidden.
  bool caller_sensitive = false;  // Marked @CallerSensitive in the JDK.

  // Set when the class is defined (see builtin.h), by RegisterNatives, or by link_native() on the first call.
  std::atomic<NativeFunction> native{nullptr};
  void* jni_data = nullptr;
  LeafFunction leaf = nullptr;
  Method* replaced = nullptr;  // When a builtin stands in for bytecode: a twin that still runs the bytecode.

  bool is_native() const { return (access & classfile::kNative) != 0; }
  bool is_abstract() const { return (access & classfile::kAbstract) != 0; }
  bool is_synchronized() const { return (access & classfile::kSynchronized) != 0; }
  bool is_virtual() const { return !is_static() && !is_private() && name[0] != '<'; }
  bool runs_bytecode() const { return !is_native() && !is_abstract() && replaced == nullptr; }
  std::string signature() const;  // As HotSpot's messages spell it: "int a.B.f(long, a.C[])".
};

std::string method_signature(const Class& owner, std::string_view name, std::string_view descriptor);

}  // namespace tenure::runtime
