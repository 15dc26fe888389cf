#pragma once

#include <cstdint>

#include "classfile/class_file.h"
#include "classfile/opcodes.h"

namespace tenure::classfile {

// One instruction, with the encodings that only save space folded away:
//
//   wide X                     X
//   iload_2, astore_0, ...     kIload, kAstore, ... with the local as operand
//   iconst_N, bipush, sipush   kSipush with the value as operand
//   ldc_w, goto_w, jsr_w       kLdc, kGoto, kJsr
struct Bytecode {
  Opcode opcode;
  uint32_t at, next;
  int32_t operand;   // A pool index, local, value, newarray type or absolute branch target.
  int32_t operand2;  // iinc's delta, multianewarray's dimensions or invokeinterface's count.
};

// Throws Error unless a whole instruction starts at `at`. Branch targets are not checked.
Bytecode decode(Bytes code, uint32_t at);

// A tableswitch or a lookupswitch, as a list of cases in the order of the class file.
struct Switch {
  uint32_t default_target;

  size_t size() const { return count; }
  int32_t key(size_t i) const { return dense ? low + static_cast<int32_t>(i) : load_s4(cases + 8 * i); }
  uint32_t target(size_t i) const { return at + load_u4(dense ? cases + 4 * i : cases + 8 * i + 4); }

  bool dense;  // A tableswitch: its keys count up from `low`.
  int32_t low;
  uint32_t at, next, count;
  const uint8_t* cases;
};

Switch decode_switch(Bytes code, uint32_t at);

// A conditional branch or a goto; not jsr, and not a switch.
constexpr bool is_branch(Opcode opcode) {
  return in_range(opcode, Opcode::kIfeq, Opcode::kGoto) || in_range(opcode, Opcode::kIfnull, Opcode::kGotoW);
}

constexpr bool is_switch(Opcode opcode) { return in_range(opcode, Opcode::kTableswitch, Opcode::kLookupswitch); }
constexpr bool is_load(Opcode opcode) { return in_range(opcode, Opcode::kIload, Opcode::kAload); }
constexpr bool is_store(Opcode opcode) { return in_range(opcode, Opcode::kIstore, Opcode::kAstore); }
constexpr bool is_invoke(Opcode opcode) { return in_range(opcode, Opcode::kInvokevirtual, Opcode::kInvokedynamic); }

// Whether control can pass straight to the next instruction. After a jsr it gets there only through a ret.
constexpr bool falls_through(Opcode opcode) {
  return !in_range(opcode, Opcode::kGoto, Opcode::kReturn) && opcode != Opcode::kAthrow && opcode < Opcode::kGotoW;
}

// Calls `visit` with each place that a branch, jsr or switch names.
template <typename Visit>
void for_each_target(Bytes code, const Bytecode& bytecode, Visit visit) {
  if (is_branch(bytecode.opcode) || bytecode.opcode == Opcode::kJsr) {
    visit(static_cast<uint32_t>(bytecode.operand));
  } else if (is_switch(bytecode.opcode)) {
    Switch table = decode_switch(code, bytecode.at);
    visit(table.default_target);
    for (size_t i = 0; i < table.size(); ++i) visit(table.target(i));
  }
}

// The array type that newarray's operand stands for; empty when there is none.
constexpr std::string_view newarray_descriptor(int32_t operand) {
  constexpr std::string_view kDescriptors = "[Z[C[F[D[B[S[I[J";
  return operand >= 4 && operand <= 11 ? kDescriptors.substr(static_cast<size_t>(operand - 4) * 2, 2) : "";
}

struct StackEffect {
  int popped, pushed;  // In slots.
};

// `descriptor` is that of the field or method which the instruction names, if it names one.
StackEffect stack_effect(const Bytecode& bytecode, std::string_view descriptor);

}  // namespace tenure::classfile
