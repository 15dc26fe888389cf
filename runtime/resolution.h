#pragma once

#include <cstdint>

#include "classfile/opcodes.h"
#include "gc/barrier.h"
#include "runtime/class.h"

namespace tenure::runtime {

// What a call instruction turned out to mean.
struct CallTarget {
  enum class Kind : uint8_t {
    kDirect,     // `method` itself: static, special, private or final.
    kVirtual,    // Class::select_virtual().
    kInterface,  // Class::select_interface().
    kConstant,   // Nothing to call: the result is the appendix.
    // The primitives under method handles (see jdk/invoke/linkage.h). The last four drop their last argument.
    kInvokeBasic,
    kLinkToStatic,
    kLinkToSpecial,
    kLinkToVirtual,
    kLinkToInterface,
  };
  Kind kind = Kind::kDirect;
  Method* method = nullptr;
  gc::AnySlot* appendix = nullptr;  // A strong root to pass as one more argument, if any.
  Class* receiver_type = nullptr;   // An interface that the receiver must implement, since the verifier does not check.
};

// JVMS 5.4.3, for an instruction of `from`, with the linking errors of JVMS 6.5. Results and failures are remembered.
// None of them initialises a class.
Class& resolve_class(JavaThread& thread, Class& from, uint16_t index);
Field& resolve_field(JavaThread& thread, Method& from, uint16_t index, classfile::Opcode opcode);
CallTarget resolve_call(JavaThread& thread, Method& from, uint16_t index, classfile::Opcode opcode);
// A strong root for a String, Class, MethodType, MethodHandle or Dynamic entry. A primitive Dynamic comes boxed.
gc::AnySlot* resolve_constant(JavaThread& thread, Class& from, uint16_t index);

// The same answers when they need no loading, no Java code and no allocation in the heap, and would not fail.
Class* peek_class(Class& from, uint16_t index);
Field* peek_field(Method& from, uint16_t index, classfile::Opcode opcode);
std::optional<CallTarget> peek_call(Method& from, uint16_t index, classfile::Opcode opcode);
gc::AnySlot* peek_constant(Class& from, uint16_t index);

// The lookups of JVMS 5.4.3.2 to 5.4.3.4, with no checks. `cls` need not be linked.
Field* lookup_field(Class& cls, std::string_view name, std::string_view descriptor);
Method* lookup_method(Class& cls, std::string_view name, std::string_view descriptor);

// The method that a virtual or interface call runs on this receiver. Throws where select_virtual() or
// select_interface() gives null: AbstractMethodError, IncompatibleClassChangeError or IllegalAccessError.
Method& select_method(JavaThread& thread, Method& resolved, Class& receiver);
[[noreturn]] void throw_not_implementing(JavaThread& thread, Class& receiver, Class& interface);

// JVMS 5.4.4.
Class& nest_host(JavaThread& thread, Class& cls);
bool can_access(Class& from, Class& target);
bool can_access(JavaThread& thread, Class& from, const Member& member, Class& referenced);

}  // namespace tenure::runtime
