#pragma once

#include <cstdint>
#include <vector>

#include "classfile/class_file.h"

namespace tenure::classfile {

// Code without jsr and ret. It may be longer than 64 KB, and needs the same max_stack and max_locals.
struct FlatCode {
  std::vector<uint8_t> bytes;
  std::vector<ExceptionHandler> handlers;
  std::vector<uint32_t> original_index;  // One for each of `bytes`.
  size_t steps = 0;                      // How much work it took.
};

bool has_subroutines(const Code& code);

// Copies each subroutine of a verified method once for each chain of calls that reaches it, so that every local has one
// type at every instruction. A null stands in for the return address. Throws Error past kMaxFlatCodeSize.
FlatCode inline_subroutines(const Code& code);

}  // namespace tenure::classfile
