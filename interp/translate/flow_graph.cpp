#include "interp/translate/flow_graph.h"

#include <algorithm>
#include <utility>

#include "classfile/bytecode.h"
#include "runtime/class.h"

namespace tenure::interp {

using classfile::BasicType;
using classfile::Bytecode;
using classfile::Opcode;

// Runs each block on one bit per slot until nothing changes. Bits only ever go off at a merge, so it ends.
class FlowGraph::Solver {
 public:
  Solver(FlowGraph& graph, const runtime::Method& method, const classfile::Code& code)
      : graph_(graph), method_(method), code_(code), slots_(graph.words_), stale_(graph.blocks_.size()) {}

  void solve() {
    if (!method_.is_static()) push(BasicType::kReference);
    for (std::string_view type : classfile::parameter_types(method_.descriptor)) push(classfile::basic_type(type));
    top_ = code_.max_locals;
    merge_into(0);
    if (graph_.blocks_.size() == 1 && !graph_.has_loops_) return;
    while (first_stale_ < stale_.size()) {
      for (size_t block = std::exchange(first_stale_, stale_.size()); block < stale_.size(); ++block) {
        if (!stale_[block]) continue;
        stale_[block] = false;
        run(block);
      }
    }
  }

 private:
  bool get(size_t slot) const { return (slots_[slot / 64] >> slot % 64 & 1) != 0; }
  void set(size_t slot, bool reference) {
    slots_[slot / 64] = (slots_[slot / 64] & ~(uint64_t{1} << slot % 64)) | uint64_t{reference} << slot % 64;
  }
  void push(BasicType type) {
    for (int i = 0; i < classfile::slot_count(type); ++i) set(top_++, type == BasicType::kReference);
  }

  void merge_into(size_t index) {
    Block& block = graph_.blocks_[index];
    uint64_t* known = &graph_.references_[index * graph_.words_];
    bool changed = block.depth < 0;
    for (size_t i = 0; i < slots_.size(); ++i) {
      const uint64_t merged = block.depth < 0 ? slots_[i] : known[i] & slots_[i];
      changed |= merged != known[i];
      known[i] = merged;
    }
    block.depth = static_cast<int32_t>(top_ - code_.max_locals);
    if (changed) {
      stale_[index] = true;
      first_stale_ = std::min(first_stale_, index);
    }
  }

  void merge_into_handlers(uint32_t at) {
    const size_t top = std::exchange(top_, code_.max_locals + 1);
    const bool deepest = get(code_.max_locals);
    set(code_.max_locals, true);
    for (const classfile::ExceptionHandler& handler : code_.handlers) {
      if (handler.start <= at && at < handler.end) merge_into(graph_.block_at(handler.handler));
    }
    set(code_.max_locals, deepest);
    top_ = top;
  }

  void run(size_t index) {
    const Block& block = graph_.blocks_[index];
    std::copy_n(&graph_.references_[index * graph_.words_], slots_.size(), slots_.begin());
    top_ = code_.max_locals + block.depth;
    const size_t end = index + 1 < graph_.blocks_.size() ? graph_.blocks_[index + 1].start : code_.bytes.size();
    bool locals_changed = true;
    for (uint32_t at = block.start; at < end;) {
      if (locals_changed) merge_into_handlers(at);
      const Bytecode bytecode = classfile::decode(code_.bytes, at);
      step(bytecode);
      locals_changed = classfile::is_store(bytecode.opcode);
      classfile::for_each_target(code_.bytes, bytecode, [&](uint32_t target) { merge_into(graph_.block_at(target)); });
      if (!classfile::falls_through(bytecode.opcode)) return;
      at = bytecode.next;
    }
    merge_into(index + 1);
  }

  void step(const Bytecode& bytecode) {
    if (classfile::is_shuffle(bytecode.opcode)) return shuffle(classfile::shuffle_of(bytecode.opcode));
    const std::string_view descriptor = descriptor_named_by(bytecode);
    const classfile::StackEffect effect = classfile::stack_effect(bytecode, descriptor);
    top_ -= effect.popped;
    if (classfile::is_store(bytecode.opcode)) {
      for (int i = 0; i < effect.popped; ++i) set(bytecode.operand + i, bytecode.opcode == Opcode::kAstore);
    }
    for (int i = 0; i < effect.pushed; ++i) set(top_++, pushes_reference(bytecode, descriptor));
  }

  void shuffle(classfile::Shuffle shuffle) {
    bool taken[4];
    top_ -= shuffle.taken;
    for (int i = 0; i < shuffle.taken; ++i) taken[i] = get(top_ + i);
    for (char source : shuffle.left) set(top_++, taken[source - '0']);
  }

  std::string_view descriptor_named_by(const Bytecode& bytecode) const {
    const classfile::ConstantPool& pool = method_.owner->file()->pool;
    if (bytecode.opcode == Opcode::kInvokedynamic) return pool.dynamic(bytecode.operand).descriptor;
    if (bytecode.opcode == Opcode::kLdc || bytecode.opcode == Opcode::kLdc2W)
      return constant_type(pool, bytecode.operand);
    const bool names_member = classfile::in_range(bytecode.opcode, Opcode::kGetstatic, Opcode::kInvokeinterface);
    return names_member ? pool.member(bytecode.operand).descriptor : std::string_view();
  }

  static bool pushes_reference(const Bytecode& bytecode, std::string_view descriptor) {
    if (descriptor.empty())
      return bytecode.opcode == Opcode::kMultianewarray || classfile::pushes(bytecode.opcode) == "A";
    const bool call = classfile::is_invoke(bytecode.opcode);
    return classfile::basic_type(call ? classfile::return_type(descriptor) : descriptor) == BasicType::kReference;
  }

  FlowGraph& graph_;
  const runtime::Method& method_;
  const classfile::Code& code_;
  std::vector<uint64_t> slots_;
  size_t top_ = 0;
  std::vector<bool> stale_;
  size_t first_stale_ = 0;
};

std::string_view constant_type(const classfile::ConstantPool& pool, size_t index) {
  switch (pool.tag(index)) {
    case classfile::Tag::kInteger: return "I";
    case classfile::Tag::kFloat: return "F";
    case classfile::Tag::kLong: return "J";
    case classfile::Tag::kDouble: return "D";
    case classfile::Tag::kDynamic: return pool.dynamic(index).descriptor;
    default: return "Ljava/lang/Object;";
  }
}

FlowGraph::FlowGraph(const runtime::Method& method, const classfile::Code& code)
    : words_((code.max_locals + code.max_stack) / 64 + 1) {
  find_blocks(code);
  references_.resize(blocks_.size() * words_);
  Solver(*this, method, code).solve();
}

void FlowGraph::find_blocks(const classfile::Code& code) {
  std::vector<Block> starts = {{}};
  for (uint32_t at = 0; at < code.bytes.size();) {
    const Bytecode bytecode = classfile::decode(code.bytes, at);
    classfile::for_each_target(code.bytes, bytecode, [&](uint32_t target) {
      starts.push_back({.start = target, .is_loop_header = target <= at});
      has_loops_ |= target <= at;
    });
    if ((classfile::is_store(bytecode.opcode) || bytecode.opcode == Opcode::kIinc) && bytecode.operand < 64) {
      const bool wide = classfile::slots_of(classfile::pops(bytecode.opcode)) == 2;
      assigned_ |= uint64_t{wide ? 3U : 1U} << bytecode.operand;
    }
    if (bytecode.opcode == Opcode::kInvokevirtual || bytecode.opcode == Opcode::kInvokeinterface) calls_.push_back(at);
    at = bytecode.next;
  }
  for (const classfile::ExceptionHandler& handler : code.handlers) {
    starts.push_back({.start = handler.handler, .is_handler = true});
    starts.push_back({.start = handler.start});
    if (handler.end < code.bytes.size()) starts.push_back({.start = handler.end});
  }

  std::ranges::sort(starts, {}, &Block::start);
  for (const Block& start : starts) {
    if (blocks_.empty() || blocks_.back().start != start.start) blocks_.push_back(start);
    blocks_.back().is_loop_header |= start.is_loop_header;
    blocks_.back().is_handler |= start.is_handler;
  }
}

size_t FlowGraph::block_at(uint32_t start) const {
  return std::ranges::lower_bound(blocks_, start, {}, &Block::start) - blocks_.begin();
}

size_t FlowGraph::call_number(uint32_t bytecode_index) const {
  return std::ranges::lower_bound(calls_, bytecode_index) - calls_.begin();
}

}  // namespace tenure::interp
