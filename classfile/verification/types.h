#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "classfile/verifier.h"

namespace tenure::classfile::verification {

// What one local or stack slot holds (JVMS 4.10.1.2). Booleans, bytes, chars and shorts are ints.
struct Type {
  // Numbered as in a StackMapTable, which has all but the last two.
  enum Kind : uint8_t {
    kTop,  // Nothing usable.
    kInt,
    kFloat,
    kDouble,
    kLong,
    kNull,
    kUninitializedThis,
    kClass,          // Or an array. `detail` numbers its name.
    kUninitialized,  // `detail` is the index of the `new`.
    kSecondHalf,     // Of the long or double in the slot below.
    kReturnAddress,  // `detail` is the index to return to.
  };

  constexpr Type(Kind kind = kTop, uint32_t detail = 0) : kind(kind), detail(detail) {}
  bool operator==(const Type&) const = default;

  bool is_wide() const { return kind == kLong || kind == kDouble; }
  bool is_reference() const { return kind >= kNull && kind <= kUninitialized; }

  Kind kind;
  uint32_t detail;
};

// The types before one instruction.
struct Frame {
  std::vector<Type> locals;  // Those past the end are kTop.
  std::vector<Type> stack;
  bool this_uninitialized = false;  // A constructor has yet to call another.

  Type local(size_t index) const { return index < locals.size() ? locals[index] : Type(); }
  size_t size() const { return locals.size() + stack.size(); }
};

inline void append_type(std::vector<Type>& slots, Type type) {
  slots.push_back(type);
  if (type.is_wide()) slots.emplace_back(Type::kSecondHalf);
}

// The class types that one class mentions, and how they are related. Names are compared before anything is asked of
// the Hierarchy, because each question may load a class.
class TypeSystem {
 public:
  TypeSystem(const ClassFile& file, Hierarchy& hierarchy, bool is_hidden);

  Type of_class(std::string_view name);  // The name has to outlive this.
  Type of_class_constant(std::string_view name) { return name == file_.name ? current_ : of_class(name); }
  Type of_descriptor(std::string_view descriptor);
  Type array_of(Type element);
  Type object() const { return object_; }
  Type current() const { return current_; }

  std::string_view name(Type type) const { return type.kind == Type::kClass ? names_[type.detail] : ""; }
  bool is_array(Type type) const { return name(type).starts_with('['); }
  bool is_reference_array(Type type) const { return name(type).starts_with("[L") || name(type).starts_with("[["); }
  Type element_of(Type array) { return of_descriptor(name(array).substr(1)); }
  std::string describe(Type type) const;

  bool is_assignable(Type from, Type to) { return from == to || to.kind == Type::kTop || is_subtype(from, to); }
  Type merge(Type one, Type other);  // The most that can be said of a slot which holds either.

  // Whether only instances of the current class may be used to reach this member (JVMS 4.10.1.8).
  bool needs_protected_check(const MemberRef& member);

  // Counts work on this class, and throws once it is absurd.
  void spend(size_t steps);

  // Whether the exception in flight came from the Hierarchy.
  bool hierarchy_threw() const { return asking_; }

 private:
  bool is_subtype(Type from, Type to);
  bool is_subclass(Type from, Type to);
  bool is_interface(Type type);
  Type superclass(Type type);  // kTop above Object.
  Type of_temporary_name(std::string name);

  template <typename Question>
  auto ask(Question question) {
    asking_ = true;
    auto answer = question();
    asking_ = false;
    return answer;
  }

  const ClassFile& file_;
  Hierarchy& hierarchy_;
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, uint32_t> numbers_;
  std::deque<std::string> made_names_;
  size_t steps_ = 0;
  bool asking_ = false;
  Type object_, current_;  // Last, because making them uses the rest.
};

}  // namespace tenure::classfile::verification
