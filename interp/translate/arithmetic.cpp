#include <string_view>

#include "interp/translate/method_translator.h"

namespace tenure::interp {

using classfile::in_range;
using classfile::slot_count;

// Bytecodes come in runs of int, long, float and double; ops are grouped by type, each beside its Imm twin.
void MethodTranslator::translate_arithmetic() {
  const Opcode opcode = bytecode_.opcode;
  if (opcode == Opcode::kIinc) return increment();
  const std::string_view operands = classfile::pops(opcode);
  const BasicType result = type_of_letter(classfile::pushes(opcode)[0]);
  const int slots = slot_count(type_of_letter(operands[0]));

  if (opcode <= Opcode::kDneg) {
    const int operation = (opcode - Opcode::kIadd) / 4, type = (opcode - Opcode::kIadd) % 4;
    const Op op = Op::kAddInt + type * (Op::kAddLong - Op::kAddInt) + operation * 2;
    if (operands.size() == 1) return unary(op, result, slots);
    return binary(op, result, slots, slots, opcode <= Opcode::kDadd || in_range(opcode, Opcode::kImul, Opcode::kDmul));
  }
  if (opcode <= Opcode::kLushr) {
    const int operation = (opcode - Opcode::kIshl) / 2;
    return binary((slots == 1 ? Op::kShlInt : Op::kShlLong) + operation * 2, result, slots, 1, false);
  }
  if (opcode <= Opcode::kLxor) return binary(Op::kAnd + (opcode - Opcode::kIand) / 2 * 2, result, slots, slots, true);
  if (opcode <= Opcode::kI2s) return unary(Op::kIntToLong + (opcode - Opcode::kI2l), result, slots);
  if (translate_compare_and_if()) return;

  const Register left = operand_register(2 * slots), right = operand_register(slots);
  frame_.pop(2 * slots);
  const Register to = destination(result);
  builder_.add(Op::kCompareLong + (opcode - Opcode::kLcmp), to, left, right);
  push_result(to, result);
}

void MethodTranslator::binary(Op op, BasicType result, int left_slots, int right_slots, bool commutes) {
  int left_depth = left_slots + right_slots, right_depth = right_slots;
  if (commutes && frame_[frame_.top() - left_depth].is_constant()) std::swap(left_depth, right_depth);
  const Register left = operand_register(left_depth);
  Operand right = frame_[frame_.top() - right_depth];
  if (op == Op::kSubInt && right.is_constant()) {  // One common op in place of two makes for longer superinstructions.
    op = Op::kAddInt;
    right.value = Value::of(-right.value.as<uint32_t>());
  }
  frame_.pop(left_slots + right_slots);

  if (op >= Op::kAddDouble && op <= Op::kDivDouble) {
    if (builder_.just_made_double(left)) {
      op = Op::kLastPlus + (op - Op::kAddDouble);
    } else if (!right.is_constant() && builder_.just_made_double(right.where)) {
      op = commutes ? Op::kLastPlus + (op - Op::kAddDouble) : op == Op::kSubDouble ? Op::kMinusLast : Op::kOverLast;
      right.where = left;
    }
  }
  const bool may_throw = op == Op::kDivInt || op == Op::kRemInt || op == Op::kDivLong || op == Op::kRemLong;
  const Register to = destination(result);
  builder_.add(right.is_constant() ? with_immediate(op) : op, to, left, right.where, may_throw ? site() : SiteId::kNone)
      .constant = right.value;
  push_result(to, result);
}

void MethodTranslator::unary(Op op, BasicType result, int slots) {
  const Operand& operand = frame_[frame_.top() - slots];
  if (op == Op::kIntToLong && operand.is_constant()) {
    return frame_.push(Operand::constant(Value::of<int64_t>(frame_.pop().value.as<int32_t>())), 2);
  }
  const Register from = operand_register(slots);
  frame_.pop(slots);
  const Register to = destination(result);
  builder_.add(op == Op::kSqrt && builder_.just_made_double(from) ? Op::kSqrtOfLast : op, to, from);
  push_result(to, result);
}

void MethodTranslator::increment() {
  const Register counter = local(bytecode_.operand);
  frame_.end_borrowing(counter, 1);
  builder_.add(Op::kAddIntImm, counter, counter).constant = Value::of(bytecode_.operand2);
}

// Library methods that are one machine instruction. A register does not care what type its bits have.
bool MethodTranslator::translate_intrinsic(const Method& callee) {
  if (!callee.is_static()) return false;
  const std::string_view owner = callee.owner->name(), name = callee.name;
  if (owner == "java/lang/Math" || owner == "java/lang/StrictMath") {
    if (name == "sqrt") return unary(Op::kSqrt, BasicType::kDouble, 2), true;
    if (callee.descriptor != "(II)I" || (name != "min" && name != "max")) return false;
    binary(name == "min" ? Op::kMinInt : Op::kMaxInt, BasicType::kInt, 1, 1, true);
    return true;
  }
  return (owner == "java/lang/Double" && (name == "doubleToRawLongBits" || name == "longBitsToDouble")) ||
         (owner == "java/lang/Float" && (name == "floatToRawIntBits" || name == "intBitsToFloat"));
}

}  // namespace tenure::interp
