#pragma once

#include <optional>
#include <string_view>

#include "runtime/resolution.h"

namespace tenure::runtime::jdk {

// The JDK builds every method handle out of bytecode and five signature-polymorphic primitives. invokeBasic runs the
// handle's own code, and linkToStatic, linkToSpecial, linkToVirtual and linkToInterface call the MemberName that is
// their last argument. None checks a type. Where an instruction names one, the interpreter does it on the spot.

std::optional<CallTarget::Kind> primitive_named(std::string_view name);

// A primitive of one type, for when it is itself the target of a MemberName. Null if the name is not a primitive's.
Method* primitive_as_method(Class& owner, std::string_view name, std::string_view descriptor);

// A native method that no class file declares, left out of stack traces. `owner` is initialised.
void describe_vm_method(Method& method, Class& owner, uint16_t access, std::string_view name,
                        std::string_view descriptor, NativeFunction body);

}  // namespace tenure::runtime::jdk
