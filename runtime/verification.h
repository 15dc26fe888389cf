#pragma once

#include "runtime/class.h"

namespace tenure::runtime {

// JVMS 5.4.1. Loads the classes that the verifier asks about. Throws VerifyError.
void verify_class(JavaThread& thread, Class& cls);

}  // namespace tenure::runtime
