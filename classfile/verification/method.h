#pragma once

#include <cstdint>
#include <vector>

#include "classfile/bytecode.h"
#include "classfile/verification/types.h"

namespace tenure::classfile::verification {

// The method being verified, as every pass sees it.
struct Method {
  const ClassFile& file;
  TypeSystem& types;
  const Member& member;
  Code code;
  std::vector<bool> starts = {};  // Whether an instruction starts at each index; true also just past the last.
  uint32_t at = 0;                // The instruction to blame for an error.
  size_t slots_kept = 0;

  bool is_instruction(uint32_t index) const { return index < code.bytes.size() && starts[index]; }

  Frame entry_frame() const;
  Type caught_by(const ExceptionHandler& handler) const;
  void keep(const Frame& frame);  // Counts the memory of a stored frame, and throws once it is absurd.
};

// JVMS 4.9.1: what must hold for each instruction on its own, reachable or not.
void find_instructions(Method& method);  // Fills in `starts`.
void check_operands(Method& method);
void check_handlers(Method& method);

// JVMS 4.10.1: one pass, in which the StackMapTable says what each branch target expects.
void check_against_stack_map(Method& method);

// JVMS 4.10.2: the frames at branch targets are worked out, by merging until nothing changes.
void check_by_inference(Method& method);

}  // namespace tenure::classfile::verification
