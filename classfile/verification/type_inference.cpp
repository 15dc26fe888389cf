#include <algorithm>
#include <map>
#include <set>

#include "classfile/subroutines.h"
#include "classfile/verification/rules.h"

namespace tenure::classfile::verification {
namespace {

// Subroutines are inlined first. That spares the special rules of JVMS 4.10.2.5, and what is verified is exactly what
// the interpreter will translate.
class Inference {
 public:
  explicit Inference(Method& method) : method_(method), original_(method.code.bytes), rules_(method) {
    if (!has_subroutines(method.code)) return;
    flat_ = inline_subroutines(method.code);
    method.code.bytes = flat_.bytes;
    method.code.handlers = flat_.handlers;
    method.types.spend(flat_.steps);
  }

  void run() {
    Bytes code = method_.code.bytes;
    is_target_.resize(code.size());
    for (uint32_t at = 0; at < code.size();) {
      Bytecode bytecode = decode(code, at);
      for_each_target(code, bytecode, [&](uint32_t target) { is_target_[target] = true; });
      at = bytecode.next;
    }
    for (const ExceptionHandler& handler : method_.code.handlers) is_target_[handler.handler] = true;

    reach(0, method_.entry_frame());
    while (!changed_.empty()) run_block(changed_.extract(changed_.begin()).value());
  }

 private:
  void run_block(uint32_t at) {
    Bytes code = method_.code.bytes;
    rules_.frame = frames_[at];
    method_.types.spend(rules_.frame.size());
    do {
      method_.at = flat_.bytes.empty() ? at : flat_.original_index[at];
      Bytecode bytecode = decode(code, at);
      rules_.step(bytecode, [&](uint32_t handler, const Frame& frame) { reach(handler, frame); });
      if (!flat_.bytes.empty()) track_return_address(bytecode);
      for_each_target(code, bytecode, [&](uint32_t target) { reach(target, rules_.frame); });
      if (!falls_through(bytecode.opcode)) return;
      at = bytecode.next;
      if (at == code.size()) verify_error("Falling off the end of the code");
    } while (!is_target_[at]);
    reach(at, rules_.frame);
  }

  // The null that replaces a return address must not be used as a null, and a ret must go where it was inlined to go.
  void track_return_address(const Bytecode& flat) {
    Bytecode original = decode(original_, method_.at);
    if (original.opcode == Opcode::kJsr && flat.opcode == Opcode::kAconstNull) {
      rules_.frame.stack.back() = {Type::kReturnAddress, original.next};
    } else if (original.opcode == Opcode::kRet &&
               rules_.frame.local(original.operand) != Type(Type::kReturnAddress, flat_.original_index[flat.operand])) {
      verify_error("Local {} does not hold this subroutine's return address", original.operand);
    }
  }

  // Types only ever become more general, so this settles.
  void reach(uint32_t target, const Frame& frame) {
    method_.types.spend(1 + frame.size());
    auto [entry, changed] = frames_.try_emplace(target, frame);
    if (changed) {
      method_.keep(frame);
    } else {
      changed = merge_into(entry->second, frame);
    }
    if (changed) changed_.insert(target);
  }

  bool merge_into(Frame& known, const Frame& frame) {
    if (known.stack.size() != frame.stack.size()) {
      verify_error("Inconsistent stack height {} != {}", frame.stack.size(), known.stack.size());
    }
    bool changed = known.locals.size() > frame.locals.size() || (frame.this_uninitialized && !known.this_uninitialized);
    known.this_uninitialized |= frame.this_uninitialized;
    known.locals.resize(std::min(known.locals.size(), frame.locals.size()));
    auto merge_slot = [&](Type& slot, Type other) {
      Type merged = method_.types.merge(slot, other);
      changed |= merged != slot;
      slot = merged;
    };
    for (size_t i = 0; i < known.stack.size(); ++i) {
      merge_slot(known.stack[i], frame.stack[i]);
      if (known.stack[i] == Type::kTop) verify_error("Mismatched stack types");
    }
    for (size_t i = 0; i < known.locals.size(); ++i) {
      // A long and a double have second halves alike, but nothing is left of either.
      bool orphan = known.locals[i] == Type::kSecondHalf && !known.locals[i - 1].is_wide();
      merge_slot(known.locals[i], orphan ? Type() : frame.locals[i]);
    }
    return changed;
  }

  Method& method_;
  Bytes original_;
  FlatCode flat_;
  Rules rules_;
  std::vector<bool> is_target_;
  std::map<uint32_t, Frame> frames_;
  std::set<uint32_t> changed_;
};

}  // namespace

void check_by_inference(Method& method) {
  check_operands(method);
  check_handlers(method);
  Inference(method).run();
}

}  // namespace tenure::classfile::verification
