#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "interp/instruction.h"

namespace tenure::interp {

class MethodBody;
struct Code;

struct CatchClause {
  uint32_t start, end;  // Bytecode indexes.
  uint16_t catch_type;
  Instruction* target;
};

// One Java method's share of a frame: the method that was called, or one inlined into it.
//
//   base                     lock  stack
//   | arguments, other locals | .. | operands ... |        the next scope begins at its arguments, among these operands
struct Scope {
  Code* code;
  MethodBody* body;
  const Scope* caller;    // Null unless inlined.
  uint32_t caller_index;  // The bytecode index of the call.
  Register base, lock, stack;
  std::vector<CatchClause> catches;
};

// What is known where an instruction can throw, call or stop.
struct Site {
  const Scope* scope;
  uint32_t bytecode_index;
  uint32_t roots;  // Where its map starts in Code::root_maps.
};

// One translation of a method. Threads may be running it at any time, so it is never freed.
struct Code {
  struct LoopHeader {
    uint32_t bytecode_index;
    Instruction* target;
  };

  std::span<Instruction> instructions;  // Their Sites follow them in memory.
  uint32_t frame_size = 0;
  std::vector<std::unique_ptr<Scope>> scopes;
  std::vector<LoopHeader> loop_headers;
  std::vector<std::unique_ptr<SwitchTable>> switches;
  // Each map is a count of words, then one bit for each register that holds a reference.
  std::vector<uint64_t> root_maps;

  Instruction* entry() const { return instructions.data(); }
  MethodBody& body() const { return *scopes.front()->body; }

  template <class Visit>
  void for_each_root(const Site& site, Visit visit) const {
    const uint64_t* map = &root_maps[site.roots];
    for (uint32_t word = 0; word < map[0]; ++word) {
      for (uint64_t bits = map[1 + word]; bits != 0; bits &= bits - 1) visit(word * 64 + std::countr_zero(bits));
    }
  }
};

}  // namespace tenure::interp
