#pragma once

#include <cstdint>
#include <vector>

#include "classfile/descriptor.h"
#include "classfile/opcodes.h"
#include "interp/translate/code_builder.h"

namespace tenure::interp {

// What a local or an operand holds at the point being translated.
struct Operand {
  enum class Kind : uint8_t { kNothing, kRegister, kConstant };

  static Operand in(Register where, bool reference) { return {Kind::kRegister, reference, false, where, {}}; }
  static Operand constant(Value value, bool reference = false) { return {Kind::kConstant, reference, false, 0, value}; }
  bool is_constant() const { return kind == Kind::kConstant; }
  bool is_in(Register other) const { return kind == Kind::kRegister && where == other; }

  Kind kind = Kind::kNothing;  // kNothing is the second half of a long or a double.
  bool reference = false, non_null = false;
  Register where = 0;
  Value value;
};

// The frame as the translator imagines it. Each local and each place on the operand stack has a register, its home.
// But pushing a local or a constant emits nothing: the operand just says where the value is, and the instruction that
// pops it reads it from there. That is how `iload; iload; iadd; istore` becomes one instruction.
//
// An operand refers only to registers below its home. Values are sent home where paths meet, and as arguments.
class VirtualFrame {
 public:
  explicit VirtualFrame(CodeBuilder& builder) : builder_(builder) {}

  Register top() const { return static_cast<Register>(slots_.size()); }
  Operand& operator[](size_t home) { return slots_[home]; }
  void resize(size_t top) { slots_.resize(top); }

  void push(Operand operand, int slots = 1);
  Operand pop(int slots = 1);
  void shuffle(classfile::Shuffle shuffle);

  // A register that holds the slot's value: a constant is sent home.
  Register register_of(Register home);
  void copy(Register to, const Operand& from);
  void send_home(Register first, Register end);
  void send_home(Register first) { send_home(first, top()); }

  // Whether an operand above `local` still stands for its present value, which then must not change.
  bool is_borrowed(Register local, int slots) const;
  void assign(Register local, int slots, const Operand& value);
  void end_borrowing(Register local, int slots);

  // The registers that a collector must visit here: homes that hold a reference.
  std::span<const uint64_t> root_map();

 private:
  CodeBuilder& builder_;
  std::vector<Operand> slots_;
  std::vector<uint64_t> root_map_;
};

}  // namespace tenure::interp
