#pragma once

#include <cstdint>
#include <map>

#include "classfile/verification/method.h"

namespace tenure::classfile::verification {

// The frames that the method's StackMapTable declares (JVMS 4.7.4), by bytecode index.
std::map<uint32_t, Frame> read_stack_map(Method& method);

}  // namespace tenure::classfile::verification
