#pragma once

#include <cstdint>

#include "interp/code.h"
#include "platform/virtual_memory.h"
#include "runtime/engine.h"

namespace tenure::interp {

class Interpreter;

// Where a thread is: the handlers' arguments, saved whenever it leaves them.
struct Position {
  static constexpr uint32_t kAllRegisters = UINT32_MAX;

  Instruction* pc = nullptr;
  Value* frame = nullptr;
  Instruction** returns = nullptr;
  uint32_t own_registers = kAllRegisters;  // Those from here up went to a callee as arguments.

  Position caller() const {
    Instruction* call = returns[-1];
    return {call, frame - call->b, returns - 1, call->b};
  }
  bool is_java() const { return pc->op != Op::kExit; }
};

// A thread's Java frames, as two stacks that grow upwards. Frames overlap: a callee's first locals are the registers
// in which its caller put the arguments. The call instruction says how far apart they are, so a call pushes one word.
//
//   registers:  | main's locals, operands | f's locals, operands | g's ...
//   returns:    | exit | main's call to f | f's call to g |
//
// Each time C++ calls Java it pushes a pretended call, which leaves the handlers when it is returned to.
class Stack final : public runtime::JavaStack {
 public:
  Stack(Interpreter& interpreter, JavaThread& thread, size_t bytes);
  static Stack& of(JavaThread& thread) { return static_cast<Stack&>(thread.stack()); }

  Value call(Method& method, std::span<const Value> arguments) override;
  void walk(const std::function<bool(runtime::Frame)>& visit) override;
  void visit_roots(gc::RootVisitor& visitor) override;

  Interpreter& interpreter() const { return interpreter_; }
  JavaThread& thread() const { return thread_; }
  bool overflows(const Value* frame) const { return frame >= limit_; }

  // Ends the innermost call from C++, with the thread's pending exception.
  void fail_call() { activation_->failed = true; }

  Position top;
  double last = 0;  // The handlers' fifth argument, in builds without tail calls.

 private:
  // One call from C++.
  struct Activation {
    Position caller;
    Activation* outer;
    bool failed = false;
  };

  template <class Visit>
  void for_each_frame(Visit visit);
  bool machine_stack_is_low() const;

  Interpreter& interpreter_;
  JavaThread& thread_;
  platform::VirtualMemory memory_;
  Value* limit_;
  uintptr_t machine_stack_limit_;
  Activation* activation_ = nullptr;
};

}  // namespace tenure::interp
