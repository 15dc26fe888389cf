#include "classfile/bytecode.h"

#include "classfile/descriptor.h"
#include "classfile/error.h"

namespace tenure::classfile {
namespace {

void require_code_up_to(Bytes code, uint64_t end) {
  if (end > code.size()) verify_error("Instruction runs past the end of the code");
}

void fold_implicit_operand(Bytecode& bytecode) {
  using enum Opcode;
  Opcode opcode = bytecode.opcode;
  if (in_range(opcode, kIload0, kAload3)) {
    bytecode.opcode = kIload + (opcode - kIload0) / 4;
    bytecode.operand = (opcode - kIload0) % 4;
  } else if (in_range(opcode, kIstore0, kAstore3)) {
    bytecode.opcode = kIstore + (opcode - kIstore0) / 4;
    bytecode.operand = (opcode - kIstore0) % 4;
  } else if (in_range(opcode, kIconstM1, kIconst5)) {
    bytecode.opcode = kSipush;
    bytecode.operand = opcode - kIconst0;
  }
}

Opcode opcode_at(Bytes code, uint32_t at) {
  require_code_up_to(code, uint64_t{at} + 1);
  if (code[at] >= kOpcodeCount) verify_error("Bad instruction: {:x}", code[at]);
  return static_cast<Opcode>(code[at]);
}

}  // namespace

Bytecode decode(Bytes code, uint32_t at) {
  Bytecode bytecode{opcode_at(code, at), at, at + 1, 0, 0};
  auto take = [&](uint32_t size) {
    require_code_up_to(code, bytecode.next + size);
    bytecode.next += size;
    return &code[bytecode.next - size];
  };
  switch (opcode_info(bytecode.opcode).format) {
    using enum OperandFormat;
    case kNone: fold_implicit_operand(bytecode); break;
    case kInt8:
      bytecode.opcode = Opcode::kSipush;
      bytecode.operand = (*take(1) ^ 0x80) - 0x80;
      break;
    case kInt16: bytecode.operand = static_cast<int16_t>(load_u2(take(2))); break;
    case kLocal:
    case kIndex8: bytecode.operand = *take(1); break;
    case kIinc:
      bytecode.operand = *take(1);
      bytecode.operand2 = (*take(1) ^ 0x80) - 0x80;
      break;
    case kIndex16:
      if (bytecode.opcode == Opcode::kLdcW) bytecode.opcode = Opcode::kLdc;
      bytecode.operand = load_u2(take(2));
      break;
    case kLongCall:
      bytecode.operand = load_u2(take(2));
      bytecode.operand2 = *take(2);
      break;
    case kDimensions:
      bytecode.operand = load_u2(take(2));
      bytecode.operand2 = *take(1);
      break;
    case kBranch16: bytecode.operand = static_cast<int32_t>(at) + static_cast<int16_t>(load_u2(take(2))); break;
    case kBranch32:
      bytecode.opcode = bytecode.opcode == Opcode::kGotoW ? Opcode::kGoto : Opcode::kJsr;
      bytecode.operand = static_cast<int32_t>(at + load_u4(take(4)));
      break;
    case kSwitch: bytecode.next = decode_switch(code, at).next; break;
    case kWide: {
      bytecode.opcode = opcode_at(code, bytecode.next++);
      OperandFormat format = opcode_info(bytecode.opcode).format;
      if (format != kLocal && format != kIinc) verify_error("Bad wide instruction");
      bytecode.operand = load_u2(take(2));
      if (format == kIinc) bytecode.operand2 = static_cast<int16_t>(load_u2(take(2)));
      break;
    }
  }
  return bytecode;
}

// opcode, padding to a multiple of 4, default, then:  low, high, offset...  or:  count, (key, offset)...
Switch decode_switch(Bytes code, uint32_t at) {
  bool dense = opcode_at(code, at) == Opcode::kTableswitch;
  uint32_t header = (at + 4) & ~3U;
  uint32_t cases = header + (dense ? 12 : 8);
  require_code_up_to(code, cases);
  int32_t low = load_s4(&code[header + 4]);
  int64_t count = dense ? int64_t{load_s4(&code[header + 8])} - low + 1 : low;
  if (count < (dense ? 1 : 0)) verify_error("Switch has a negative number of cases");
  uint64_t next = cases + count * (dense ? 4 : 8);
  require_code_up_to(code, next);
  return {.default_target = at + load_u4(&code[header]),
          .dense = dense,
          .low = low,
          .at = at,
          .next = static_cast<uint32_t>(next),
          .count = static_cast<uint32_t>(count),
          .cases = code.data() + cases};
}

StackEffect stack_effect(const Bytecode& bytecode, std::string_view descriptor) {
  using enum Opcode;
  Opcode opcode = bytecode.opcode;
  if (has_fixed_effect(opcode)) return {slots_of(pops(opcode)), slots_of(pushes(opcode))};
  if (is_shuffle(opcode)) return {shuffle_of(opcode).taken, static_cast<int>(shuffle_of(opcode).left.size())};
  if (is_invoke(opcode)) {
    int receiver = opcode == kInvokestatic || opcode == kInvokedynamic ? 0 : 1;
    return {receiver + parameter_slots(descriptor), slot_count(basic_type(return_type(descriptor)))};
  }
  switch (opcode) {
    case kGetstatic: return {0, slot_count(basic_type(descriptor))};
    case kPutstatic: return {slot_count(basic_type(descriptor)), 0};
    case kGetfield: return {1, slot_count(basic_type(descriptor))};
    case kPutfield: return {1 + slot_count(basic_type(descriptor)), 0};
    case kMultianewarray: return {bytecode.operand2, 1};
    default: return {0, opcode == kLdc2W ? 2 : 1};
  }
}

}  // namespace tenure::classfile
