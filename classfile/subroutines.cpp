// Before Java 6, `finally` was a subroutine: jsr pushes a return address and jumps, the subroutine stores the address
// in a local, and ret jumps back through it. A local that the subroutine leaves alone may hold an int for one caller
// and a reference for another, so no one root map fits its instructions. Giving every call its own copy removes the
// problem:
//
//   0: jsr 7          copy 0:   aconst_null; goto_w 7a
//   3: jsr 7                3:  aconst_null; goto_w 7b
//   6: return               6:  return
//   7: astore_1       copy 1:  7a: astore_1; goto_w 3
//   8: ret 1          copy 2:  7b: astore_1; goto_w 6
//
// A subroutine may also leave by a jump or an exception. So a copy holds only the instructions that it reaches and that
// none of its callers reach; passing to one of theirs ends the subroutine.
//
// The verifier checks the result rather than the original, so nothing here assumes that the code is well typed.

#include "classfile/subroutines.h"

#include <deque>
#include <map>

#include "classfile/bytecode.h"
#include "classfile/error.h"
#include "classfile/limits.h"

namespace tenure::classfile {
namespace {

class SubroutineInliner {
 public:
  explicit SubroutineInliner(const Code& code) : code_(code) {}

  FlatCode run() {
    copies_.emplace_back();
    // Callers come before the copies that they add.
    for (size_t done = 0; done < copies_.size();) {
      Copy& copy = copies_[done++];
      find_instructions(copy);
      emit_copy(copy);
    }
    for (const Jump& jump : jumps_)
      store_u4(&flat_.bytes[jump.offset_at], place_of(*jump.copy, jump.target) - jump.from);
    return std::move(flat_);
  }

 private:
  struct Copy {
    const Copy* caller = nullptr;  // Null for the method's own body.
    uint32_t entry = 0, return_to = 0;
    std::map<uint32_t, uint32_t> places;  // From each instruction's original index to its new one.
  };

  struct Jump {
    uint32_t from, offset_at;
    const Copy* copy;
    uint32_t target;
  };

  void spend(size_t steps) {
    flat_.steps += steps;
    if (flat_.steps > kMaxInliningSteps || flat_.bytes.size() + flat_.handlers.size() > kMaxFlatCodeSize) {
      verify_error("Subroutines (jsr) are too many or too deeply nested");
    }
  }

  const Copy* owner(const Copy& from, uint32_t at) {
    const Copy* copy = &from;
    for (; copy != nullptr && !copy->places.contains(at); copy = copy->caller) spend(1);
    return copy;
  }

  uint32_t place_of(const Copy& from, uint32_t at) {
    const Copy* copy = owner(from, at);
    if (copy == nullptr) verify_error("Falling off the end of the code");
    return copy->places.at(at);
  }

  void find_instructions(Copy& copy) {
    std::vector<uint32_t> pending;
    auto reach = [&](uint32_t at) {
      if (at >= code_.bytes.size() || owner(copy, at) != nullptr) return;
      copy.places[at] = 0;
      pending.push_back(at);
    };
    reach(copy.entry);
    while (!pending.empty()) {
      Bytecode bytecode = decode(code_.bytes, pending.back());
      pending.pop_back();
      if (bytecode.opcode != Opcode::kJsr) for_each_target(code_.bytes, bytecode, reach);
      if (bytecode.opcode == Opcode::kJsr || falls_through(bytecode.opcode)) reach(bytecode.next);
      spend(code_.handlers.size());
      for (const ExceptionHandler& handler : code_.handlers) {
        if (handler.start <= bytecode.at && bytecode.at < handler.end) reach(handler.handler);
      }
    }
  }

  void emit_copy(Copy& copy) {
    for (auto& [at, place] : copy.places) {
      place = here();
      Bytecode bytecode = decode(code_.bytes, at);
      emit_instruction(copy, bytecode);
      if (falls_through(bytecode.opcode) && !copy.places.contains(bytecode.next)) emit_goto(copy, bytecode.next);
      flat_.original_index.resize(here(), at);
      spend(1);
    }
    auto first_place_from = [&](uint32_t at) {
      auto found = copy.places.lower_bound(at);
      return found == copy.places.end() ? here() : found->second;
    };
    spend(code_.handlers.size());
    for (const ExceptionHandler& handler : code_.handlers) {
      uint32_t start = first_place_from(handler.start);
      uint32_t end = first_place_from(handler.end);
      if (start < end) flat_.handlers.push_back({start, end, place_of(copy, handler.handler), handler.catch_type});
    }
  }

  void emit_instruction(const Copy& copy, const Bytecode& bytecode) {
    using enum Opcode;
    Opcode opcode = bytecode.opcode;
    auto operand = static_cast<uint32_t>(bytecode.operand);
    if (opcode == kJsr) {
      for (const Copy* active = &copy; active->caller != nullptr; active = active->caller) {
        if (active->entry == operand) verify_error("Recursive call to jsr entry");
        spend(1);
      }
      emit_opcode(kAconstNull);
      emit_goto(copies_.emplace_back(Copy{&copy, operand, bytecode.next, {}}), operand);
    } else if (opcode == kRet) {
      const Copy& finished = returning_copy(copy, bytecode.operand);
      emit_goto(*finished.caller, finished.return_to);
    } else if (is_switch(opcode)) {
      emit_switch(copy, decode_switch(code_.bytes, bytecode.at));
    } else if (is_branch(opcode)) {
      if (opcode != kGoto) {  // Its 16 bits may no longer reach, so the opposite test jumps over a goto_w.
        Opcode first = opcode >= kIfnull ? kIfnull : kIfeq;
        emit_opcode(first + ((opcode - first) ^ 1));
        append_u2(flat_.bytes, 8);
      }
      emit_goto(copy, operand);
    } else {
      append_bytes(flat_.bytes, code_.bytes.subspan(bytecode.at, bytecode.next - bytecode.at));
    }
  }

  // A ret may end several subroutines at once: it belongs to the innermost that begins by storing into its local.
  const Copy& returning_copy(const Copy& innermost, int32_t local) {
    if (innermost.caller == nullptr) verify_error("ret outside a subroutine");
    for (const Copy* copy = &innermost; copy->caller != nullptr; copy = copy->caller) {
      Bytecode first = decode(code_.bytes, copy->entry);
      if (first.opcode == Opcode::kAstore && first.operand == local) return *copy;
      spend(1);
    }
    return innermost;
  }

  void emit_switch(const Copy& copy, const Switch& table) {
    uint32_t from = here();
    emit_opcode(table.dense ? Opcode::kTableswitch : Opcode::kLookupswitch);
    while (here() % 4 != 0) emit_opcode(Opcode::kNop);
    emit_offset(from, copy, table.default_target);
    if (table.dense) append_u4(flat_.bytes, table.low);
    append_u4(flat_.bytes, table.dense ? table.key(table.size() - 1) : table.size());
    for (size_t i = 0; i < table.size(); ++i) {
      if (!table.dense) append_u4(flat_.bytes, table.key(i));
      emit_offset(from, copy, table.target(i));
    }
  }

  void emit_goto(const Copy& copy, uint32_t target) {
    emit_opcode(Opcode::kGotoW);
    emit_offset(here() - 1, copy, target);
  }

  void emit_offset(uint32_t from, const Copy& copy, uint32_t target) {
    jumps_.push_back({from, here(), &copy, target});
    append_u4(flat_.bytes, 0);
  }

  void emit_opcode(Opcode opcode) { flat_.bytes.push_back(static_cast<uint8_t>(opcode)); }
  uint32_t here() const { return static_cast<uint32_t>(flat_.bytes.size()); }

  const Code& code_;
  FlatCode flat_;
  std::deque<Copy> copies_;
  std::vector<Jump> jumps_;
};

}  // namespace

bool has_subroutines(const Code& code) {
  for (uint32_t at = 0; at < code.bytes.size();) {
    Bytecode bytecode = decode(code.bytes, at);
    if (bytecode.opcode == Opcode::kJsr || bytecode.opcode == Opcode::kRet) return true;
    at = bytecode.next;
  }
  return false;
}

FlatCode inline_subroutines(const Code& code) { return SubroutineInliner(code).run(); }

}  // namespace tenure::classfile
