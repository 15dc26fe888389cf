#pragma once

#include <string>
#include <string_view>

#include "runtime/class.h"
#include "runtime/java_thread.h"

namespace tenure::runtime {

// A new throwable with the current stack trace. `class_name` is a boot class, like "java/lang/ArithmeticException".
// An empty message means none. Throws JavaException only if making it fails.
Object* new_throwable(JavaThread& thread, std::string_view class_name, std::string_view message = {},
                      Handle cause = {});
// These two run no Java code, and work when the stack or the heap is full.
Object* new_stack_overflow_error(JavaThread& thread);
Object* new_out_of_memory_error(JavaThread& thread, std::string_view reason);
// Called once during boot, when Throwable can be initialised.
void preallocate_errors(JavaThread& thread);

[[noreturn]] void throw_object(JavaThread& thread, Object* throwable);
[[noreturn]] void throw_new(JavaThread& thread, std::string_view class_name, std::string_view message = {},
                            Handle cause = {});
[[noreturn]] void throw_null_pointer(JavaThread& thread);

// Whether the pending exception is an instance of this boot class.
bool pending_is(JavaThread& thread, std::string_view class_name);

// Like printStackTrace(), but runs no Java code: for failures during boot.
std::string describe_throwable(Object* throwable);

}  // namespace tenure::runtime
