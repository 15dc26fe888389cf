#include "classfile/verification/rules.h"

#include <algorithm>
#include <array>

#include "classfile/descriptor.h"

namespace tenure::classfile::verification {

void Rules::apply(const Bytecode& bytecode) {
  Opcode opcode = bytecode.opcode;
  auto operand = static_cast<size_t>(bytecode.operand);
  auto named_class = [&] { return types_.of_class_constant(pool_.text(operand)); };
  if (is_load(opcode)) return load(opcode, operand);
  if (is_store(opcode)) return store(opcode, operand);
  if (is_shuffle(opcode)) return shuffle(shuffle_of(opcode));
  if (is_invoke(opcode)) return invoke(bytecode);
  if (in_range(opcode, kGetstatic, kPutfield)) return access_field(opcode, pool_.member(operand));
  if (in_range(opcode, kIaload, kSaload) || in_range(opcode, kIastore, kSastore)) return access_array(opcode);
  if (in_range(opcode, kIreturn, kReturn)) return return_from_method(opcode);
  switch (opcode) {
    case kAconstNull: return push(Type::kNull);
    case kLdc:
    case kLdc2W: return push(constant_type(operand));
    case kIinc:
      if (frame.local(operand) != Type::kInt) verify_error("Bad local variable type: local {} is not an int", operand);
      return;
    case kNew: return push({Type::kUninitialized, bytecode.at});
    case kNewarray: pop(Type::kInt); return push(types_.of_class(newarray_descriptor(bytecode.operand)));
    case kAnewarray: pop(Type::kInt); return push(types_.array_of(named_class()));
    case kMultianewarray:
      for (int i = 0; i < bytecode.operand2; ++i) pop(Type::kInt);
      return push(named_class());
    case kArraylength:
      if (Type array = pop_slot(); array != Type::kNull && !types_.is_array(array)) bad_operand(array, "an array");
      return push(Type::kInt);
    case kAthrow: pop(types_.of_class(kThrowableName)); return;
    case kCheckcast: pop(types_.object()); return push(named_class());
    case kInstanceof: pop(types_.object()); return push(Type::kInt);
    case kJsr:
    case kRet: verify_error("jsr and ret are not allowed with stack maps");
    default: return apply_fixed_effect(opcode);
  }
}

// Arithmetic, conversions, comparisons, branches and monitors: the opcode table says it all.
void Rules::apply_fixed_effect(Opcode opcode) {
  for (size_t i = pops(opcode).size(); i-- > 0;) {
    std::string_view type = pops(opcode).substr(i);
    type[0] == 'A' ? pop_reference() : pop(types_.of_descriptor(type));
  }
  if (!pushes(opcode).empty()) push(types_.of_descriptor(pushes(opcode)));
}

void Rules::load(Opcode opcode, size_t index) {
  Type type = frame.local(index);
  if (opcode == kAload ? !type.is_reference() : type != types_.of_descriptor(pushes(opcode))) {
    verify_error("Bad local variable type: local {} holds {}", index, types_.describe(type));
  }
  push(type);
}

void Rules::store(Opcode opcode, size_t index) {
  Type type = opcode == kAstore ? pop_slot() : pop(types_.of_descriptor(pops(opcode)));
  if (opcode == kAstore && !type.is_reference() && type.kind != Type::kReturnAddress) bad_operand(type, "a reference");
  std::vector<Type>& locals = frame.locals;
  size_t end = index + (type.is_wide() ? 2 : 1);
  if (locals.size() < end) {
    types_.spend(end - locals.size());
    locals.resize(end);
  }
  // Overwriting half of a long or double spoils the other half.
  if (locals[index] == Type::kSecondHalf) locals[index - 1] = Type::kTop;
  if (locals[end - 1].is_wide()) locals[end] = Type::kTop;
  locals[index] = type;
  if (type.is_wide()) locals[index + 1] = Type::kSecondHalf;
}

// The many forms in the JVMS come down to one rule: the halves of a long or double stay together.
void Rules::shuffle(Shuffle shuffle) {
  std::array<Type, 4> taken;
  for (int i = shuffle.taken; i-- > 0;) {
    taken[i] = pop_slot();
    if (taken[i] == Type::kTop) bad_operand(taken[i], "a value");
  }
  if (taken[0] == Type::kSecondHalf) bad_operand(taken[0], "a whole value");
  int previous = -1;
  for (char digit : shuffle.left) {
    int slot = digit - '0';
    if (taken[slot] != Type::kSecondHalf) {
      push(taken[slot]);
    } else if (previous != slot - 1) {
      bad_operand(taken[slot], "a whole value");
    }
    previous = slot;
  }
}

void Rules::access_array(Opcode opcode) {
  bool storing = opcode >= kIastore;
  std::string_view element = std::string_view("IJFDLBCS").substr(opcode - (storing ? kIastore : kIaload), 1);
  bool of_references = element == "L";
  // Whether a reference suits the array's real element type is checked when aastore runs.
  if (storing) pop(of_references ? types_.object() : types_.of_descriptor(element));
  pop(Type::kInt);
  Type array = pop_slot();
  if (array != Type::kNull) {
    std::string_view actual = types_.is_array(array) ? types_.name(array).substr(1) : "";
    bool suits =
        of_references ? types_.is_reference_array(array) : actual == element || (actual == "Z" && element == "B");
    if (!suits) bad_operand(array, "an array of the instruction's type");
  }
  if (storing) return;
  if (!of_references) return push(types_.of_descriptor(element));
  push(array == Type::kNull ? array : types_.element_of(array));
}

void Rules::return_from_method(Opcode opcode) {
  types_.spend(method_.member.descriptor.size());
  std::string_view result = return_type(method_.member.descriptor);
  if ((opcode == kReturn) != (result == "V")) verify_error("Wrong return instruction for type {}", result);
  if (opcode == kReturn) {
    if (frame.this_uninitialized) verify_error("Constructor must call super() or this() before return");
    return;
  }
  Type type = types_.of_descriptor(result);
  if (opcode == kAreturn ? !type.is_reference() : type != types_.of_descriptor(pops(opcode))) {
    verify_error("Wrong return instruction for type {}", result);
  }
  pop(type);
}

Type Rules::constant_type(size_t index) {
  switch (pool_.tag(index)) {
    case Tag::kInteger: return Type::kInt;
    case Tag::kFloat: return Type::kFloat;
    case Tag::kLong: return Type::kLong;
    case Tag::kDouble: return Type::kDouble;
    case Tag::kString: return types_.of_class("java/lang/String");
    case Tag::kClass: return types_.of_class("java/lang/Class");
    case Tag::kMethodType: return types_.of_class("java/lang/invoke/MethodType");
    case Tag::kMethodHandle: return types_.of_class("java/lang/invoke/MethodHandle");
    default: return types_.of_descriptor(pool_.dynamic(index).descriptor);
  }
}

void Rules::access_field(Opcode opcode, const MemberRef& field) {
  Type type = types_.of_descriptor(field.descriptor);
  bool storing = opcode == kPutstatic || opcode == kPutfield;
  if (storing) pop(type);
  if (opcode >= kGetfield) {
    // A constructor may set its own class's fields before calling super(), as javac does for an outer `this`.
    const std::vector<Member>& own = method_.file.fields;
    auto is_field = [&](const Member& candidate) {
      types_.spend(1 + field.name.size());
      return candidate.name == field.name && candidate.descriptor == field.descriptor;
    };
    if (storing && !frame.stack.empty() && frame.stack.back() == Type::kUninitializedThis &&
        field.class_name == method_.file.name && std::any_of(own.begin(), own.end(), is_field)) {
      frame.stack.back() = types_.current();
    }
    check_protected(field, pop(types_.of_class_constant(field.class_name)));
  }
  if (!storing) push(type);
}

void Rules::invoke(const Bytecode& bytecode) {
  auto [name, descriptor] = pool_.name_and_type(pool_.second(bytecode.operand));
  types_.spend(descriptor.size());
  std::vector<std::string_view> parameters = parameter_types(descriptor);
  for (size_t i = parameters.size(); i-- > 0;) pop(types_.of_descriptor(parameters[i]));

  if (name == "<init>") {
    construct(pool_.member(bytecode.operand));
  } else if (bytecode.opcode == kInvokespecial) {
    check_special_target(bytecode.operand);
    pop(types_.current());
  } else if (bytecode.opcode == kInvokevirtual || bytecode.opcode == kInvokeinterface) {
    MemberRef callee = pool_.member(bytecode.operand);
    Type receiver = pop(types_.of_class_constant(callee.class_name));
    bool public_after_all = types_.is_array(receiver) && name == "clone";
    if (bytecode.opcode == kInvokevirtual && !public_after_all) check_protected(callee, receiver);
  }
  if (std::string_view result = return_type(descriptor); result != "V") push(types_.of_descriptor(result));
}

// Every copy of the uninitialised reference becomes usable at once.
void Rules::construct(const MemberRef& constructor) {
  Type fresh = pop_slot();
  Type finished = types_.current();
  if (fresh == Type::kUninitializedThis) {
    if (constructor.class_name != method_.file.name && constructor.class_name != method_.file.super_name) {
      verify_error("Bad <init> method call: {} is neither this class nor its superclass", constructor.class_name);
    }
    frame.this_uninitialized = false;
  } else if (fresh.kind == Type::kUninitialized) {
    finished = types_.of_class_constant(pool_.text(decode(method_.code.bytes, fresh.detail).operand));
    if (finished != types_.of_class_constant(constructor.class_name)) verify_error("Call to wrong <init> method");
    check_protected(constructor, finished);
  } else {
    bad_operand(fresh, "an uninitialized object");
  }
  types_.spend(frame.size());
  std::replace(frame.locals.begin(), frame.locals.end(), fresh, finished);
  std::replace(frame.stack.begin(), frame.stack.end(), fresh, finished);
}

// invokespecial reaches this class, a superclass or a direct superinterface (JVMS 4.9.2).
void Rules::check_special_target(size_t index) {
  const ClassFile& file = method_.file;
  std::string_view target = pool_.member(index).class_name;
  if (target == file.name || target == file.super_name) return;
  types_.spend(file.interfaces.size());
  if (std::find(file.interfaces.begin(), file.interfaces.end(), target) != file.interfaces.end()) return;
  if (!types_.is_assignable(types_.current(), types_.of_class(target)) || pool_.tag(index) != Tag::kMethodref) {
    verify_error("Bad invokespecial instruction: {} is not a superclass or a direct superinterface", target);
  }
}

void Rules::check_protected(const MemberRef& member, Type receiver) {
  if (receiver == types_.current() || !types_.needs_protected_check(member)) return;
  if (receiver == types_.object() || !types_.is_assignable(receiver, types_.current())) {
    verify_error("Bad access to protected member {}.{} through {}", member.class_name, member.name,
                 types_.describe(receiver));
  }
}

void Rules::push(Type type) {
  append_type(frame.stack, type);
  if (frame.stack.size() > method_.code.max_stack) verify_error("Operand stack overflow");
}

Type Rules::pop_slot() {
  if (frame.stack.empty()) verify_error("Operand stack underflow");
  Type type = frame.stack.back();
  frame.stack.pop_back();
  return type;
}

Type Rules::pop(Type expected) {
  Type type = pop_slot();
  if (type == Type::kSecondHalf) type = pop_slot();
  if (!types_.is_assignable(type, expected)) bad_operand(type, types_.describe(expected));
  return type;
}

Type Rules::pop_reference() {
  Type type = pop_slot();
  if (!type.is_reference()) bad_operand(type, "a reference");
  return type;
}

void Rules::bad_operand(Type found, std::string_view expected) const {
  verify_error("Bad type on operand stack: found {}, expected {}", types_.describe(found), expected);
}

}  // namespace tenure::classfile::verification
