#pragma once

#include "runtime/class.h"
#include "runtime/java_thread.h"

namespace tenure::runtime::jdk {

// A java.lang.invoke.MemberName is the JDK's reference to a field or a method. Once it is resolved, its injected
// field vm_target holds the Field* or Method*.

using classfile::ReferenceKind;

//   27            24 23 22   21        20       19    18        17         16    15           0
//  +----------------+-----+--------+-----------+---+-------+-------------+--------+--------------+
//  | reference kind |     | trusted|  caller-  |   | field | constructor | method | access flags |
//  |                |     | final  | sensitive |   |       |             |        |              |
//  +----------------+-----+--------+-----------+---+-------+-------------+--------+--------------+
class MemberFlags {
 public:
  explicit MemberFlags(Object* member_name);
  MemberFlags(const Field& field, bool is_setter);
  MemberFlags(const Method& method, ReferenceKind kind);

  int32_t bits() const { return bits_; }
  bool is_field() const { return (bits_ & kField) != 0; }
  ReferenceKind kind() const { return static_cast<ReferenceKind>(bits_ >> kKindShift & 0xF); }

 private:
  static constexpr int32_t kMethod = 1 << 16, kConstructor = 1 << 17, kField = 1 << 18, kCallerSensitive = 1 << 20,
                           kTrustedFinal = 1 << 21, kKindShift = 24;
  int32_t bits_;
};

// These fill in the class, the flags and the target. The JDK asks for the name and the type if it needs them.
void init_member_name(JavaThread& thread, Handle member_name, Method& method);
void init_member_name(Handle member_name, Field& field, bool is_setter = false);
void expand_member_name(JavaThread& thread, Handle member_name);

// Finds the member that a MemberName describes, as an instruction in `caller` would (JVMS 5.4.3.5). Where that would
// throw a LinkageError, so does this, unless it is `speculative`: then it returns false. A null caller may access all.
bool resolve_member_name(JavaThread& thread, Handle member_name, Class* caller, bool speculative);

}  // namespace tenure::runtime::jdk
