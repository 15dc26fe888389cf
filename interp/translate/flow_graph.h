#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "classfile/class_file.h"
#include "runtime/member.h"

namespace tenure::interp {

// A method's blocks, and which slots hold references where each begins. This is what makes roots exact. A slot holds a
// reference only if it does on every path, and then it is a root whether or not it is ever read again.
class FlowGraph {
 public:
  // Begins at the entry, a branch target or an edge of a try range. Conditional branches may leave from its middle.
  struct Block {
    uint32_t start = 0;
    int32_t depth = -1;  // Of the operand stack. -1 when nothing reaches the block.
    bool is_loop_header = false, is_handler = false;
  };

  FlowGraph(const runtime::Method& method, const classfile::Code& code);

  std::span<const Block> blocks() const { return blocks_; }
  size_t block_at(uint32_t start) const;
  // Slots are the locals, then the operand stack.
  bool holds_reference(size_t block, size_t slot) const {
    return (references_[block * words_ + slot / 64] >> slot % 64 & 1) != 0;
  }

  bool is_assigned(size_t local) const { return local >= 64 || (assigned_ >> local & 1) != 0; }
  bool has_loops() const { return has_loops_; }

  // Virtual and interface calls are numbered in order.
  size_t call_count() const { return calls_.size(); }
  size_t call_number(uint32_t bytecode_index) const;

 private:
  class Solver;

  void find_blocks(const classfile::Code& code);

  std::vector<Block> blocks_;
  size_t words_;
  std::vector<uint64_t> references_;
  std::vector<uint32_t> calls_;
  uint64_t assigned_ = 0;
  bool has_loops_ = false;
};

// The descriptor of what ldc pushes for this entry, as far as the interpreter cares.
std::string_view constant_type(const classfile::ConstantPool& pool, size_t index);

}  // namespace tenure::interp
