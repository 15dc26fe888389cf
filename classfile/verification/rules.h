#pragma once

#include "classfile/error.h"
#include "classfile/verification/method.h"

namespace tenure::classfile::verification {

// What each instruction needs of a frame, and what it does to it (JVMS 4.10.1.9): an interpreter that computes with
// types instead of values. The static constraints have been checked. Where control goes next is the caller's business.
class Rules {
 public:
  explicit Rules(Method& method) : method_(method), pool_(method.file.pool), types_(method.types) {}

  // Applies the instruction, and calls `reach(handler, frame)` with each frame that a handler may start from.
  template <typename Reach>
  void step(const Bytecode& bytecode, Reach reach) {
    bool this_was_uninitialized = frame.this_uninitialized;
    auto reach_handlers = [&] {
      types_.spend(1 + method_.code.handlers.size());
      for (const ExceptionHandler& handler : method_.code.handlers) {
        if (bytecode.at < handler.start || bytecode.at >= handler.end) continue;
        if (method_.code.max_stack == 0) verify_error("Operand stack overflow in an exception handler");
        thrown_.locals = frame.locals;
        thrown_.stack.assign(1, method_.caught_by(handler));
        thrown_.this_uninitialized = this_was_uninitialized;
        reach(handler.handler, thrown_);
      }
    };
    reach_handlers();
    apply(bytecode);
    // A constructor that throws leaves its object neither fresh nor finished, so the handler has to accept both.
    if (bytecode.opcode == Opcode::kInvokespecial && pool_.member(bytecode.operand).name == "<init>") reach_handlers();
  }

  Frame frame;

 private:
  using enum Opcode;

  void apply(const Bytecode& bytecode);
  void apply_fixed_effect(Opcode opcode);
  void load(Opcode opcode, size_t index);
  void store(Opcode opcode, size_t index);
  void shuffle(Shuffle shuffle);
  void access_array(Opcode opcode);
  void return_from_method(Opcode opcode);
  Type constant_type(size_t index);
  void access_field(Opcode opcode, const MemberRef& field);
  void invoke(const Bytecode& bytecode);
  void construct(const MemberRef& constructor);
  void check_special_target(size_t index);
  void check_protected(const MemberRef& member, Type receiver);

  void push(Type type);
  Type pop_slot();
  Type pop(Type expected);
  Type pop_reference();  // Initialised or not.
  [[noreturn]] void bad_operand(Type found, std::string_view expected) const;

  Method& method_;
  const ConstantPool& pool_;
  TypeSystem& types_;
  Frame thrown_;
};

}  // namespace tenure::classfile::verification
