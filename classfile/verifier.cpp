// The interpreter checks no types, and the collector believes whatever the root maps say. Both are safe only because
// the verifier has proved, once, that no path through a method uses an int as a reference, an object as one of another
// class, or a slot beyond max_stack or max_locals.
//
//   static_constraints   each instruction and its operands, alone
//   rules                what an instruction does to the types in a frame
//   type_checking        the rules, run once against the frames that the compiler declared
//   type_inference       the rules, run to a fixed point, for classes too old to declare frames

#include "classfile/verifier.h"

#include "classfile/descriptor.h"
#include "classfile/error.h"
#include "classfile/verification/method.h"

namespace tenure::classfile {
namespace {

using verification::Method;
using verification::TypeSystem;

void verify_methods(const ClassFile& file, TypeSystem& types, void (*check_types)(Method&)) {
  for (const Member& member : file.methods) {
    std::optional<Code> code = file.code(member);
    if (!code) continue;
    Method method{file, types, member, std::move(*code)};
    try {
      find_instructions(method);
      check_types(method);
    } catch (const Error& error) {
      if (types.hierarchy_threw()) throw;
      throw Error(error.kind(), fmt::format("{}, in {}.{}{} at bytecode {}", error.what(), dotted(file.name),
                                            member.name, member.descriptor, method.at));
    }
  }
}

}  // namespace

void verify(const ClassFile& file, Hierarchy& hierarchy, bool is_hidden) {
  TypeSystem types(file, hierarchy, is_hidden);
  if (file.major_version >= kJava6) {
    try {
      return verify_methods(file, types, verification::check_against_stack_map);
    } catch (const Error& error) {
      // Version 50 introduced stack maps, and forgives tools that did not yet keep them right (JVMS 4.10).
      if (file.major_version > kJava6 || error.kind() != Error::Kind::kVerify || types.hierarchy_threw()) throw;
    }
  }
  verify_methods(file, types, verification::check_by_inference);
}

}  // namespace tenure::classfile
