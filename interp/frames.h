#pragma once

#include <cstdint>

#include "interp/code.h"

namespace tenure::interp {

// Where a thread is: the handlers' arguments, saved whenever it leaves them.
struct Position {
  static constexpr uint32_t kAllRegisters = UINT32_MAX;

  Instruction* pc = nullptr;
  Value* frame = nullptr;
  Instruction** returns = nullptr;
  uint32_t own_registers = kAllRegisters;  // Those from here up went to a callee as arguments.

  // For looking. To leave a frame, use Stack::pop_frame().
  Position caller() const {
    Instruction* call = returns[-1];
    if (call->op == Op::kExit && call->target != nullptr) call = call->target;  // A Watermark stands in for it.
    return {call, frame - call->b, returns - 1, call->b};
  }
  bool is_java() const { return pc->op != Op::kExit; }

  void visit_roots(gc::RootVisitor& visitor) const {
    const Site& site = pc->site();
    site.scope->code->for_each_root(site, [&](uint32_t index) {
      if (index < own_registers) visitor.visit(frame[index].root());
    });
  }
};

// One call from C++.
struct Activation {
  Position caller;
  Activation* outer;
  bool failed = false;
};

// Goes through a thread's Java frames, from the newest to the oldest.
class FrameCursor {
 public:
  FrameCursor() = default;
  FrameCursor(const Position& top, const Activation* innermost) : position_(top), activation_(innermost) {
    skip_exits();
  }

  bool at_end() const { return activation_ == nullptr; }
  const Position& position() const { return position_; }
  void advance() {
    position_ = position_.caller();
    skip_exits();
  }

 private:
  void skip_exits() {
    for (; !at_end() && !position_.is_java(); activation_ = activation_->outer) position_ = activation_->caller;
  }

  Position position_;
  const Activation* activation_ = nullptr;
};

}  // namespace tenure::interp
