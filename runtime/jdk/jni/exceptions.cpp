// JNI's functions on the pending exception.
#include <fmt/core.h>

#include <cstdlib>

#include "runtime/jdk/jni/entry.h"
#include "runtime/jdk/known_system.h"
#include "runtime/loading.h"
#include "runtime/strings.h"

namespace tenure::runtime::jdk::jni {
namespace {

jint make_pending(JavaThread& thread, Handle throwable) {
  thread.set_pending_exception(throwable.get());
  return JNI_OK;
}

jint make_new_pending(JavaThread& thread, Class& cls, const char* message) {
  return status_of([&] {
    thread.set_pending_exception(nullptr);
    Method* constructor = cls.declared_method("<init>", message != nullptr ? "(Ljava/lang/String;)V" : "()V");
    if (constructor == nullptr) throw_new(thread, "java/lang/NoSuchMethodError", cls.java_name() + ".<init>");
    initialize(thread, cls);
    const Handle throwable = thread.keep(new_instance(thread, cls));
    if (message != nullptr) {
      call(thread, *constructor, throwable, thread.keep(new_string(thread, message)));
    } else {
      call(thread, *constructor, throwable);
    }
    thread.set_pending_exception(throwable.get());
  });
}

Object* get_pending(JavaThread& thread) { return thread.pending_exception(); }
bool has_pending(JavaThread& thread) { return thread.pending_exception() != nullptr; }
void clear_pending(JavaThread& thread) { thread.set_pending_exception(nullptr); }

void describe_pending(JavaThread& thread) {
  const Handle throwable = thread.keep(thread.take_pending_exception());
  if (!throwable) return;
  fmt::print(stderr, "Exception in thread \"{}\" ", thread.name());
  if (status_of([&] { kPrintStackTrace.call_virtual(thread, throwable); }) != JNI_OK) clear_pending(thread);
}

void abort_from_native(JNIEnv* /*env*/, const char* message) {
  fmt::print(stderr, "FATAL ERROR in native method: {}\n", message);
  std::abort();
}

}  // namespace

void add_exception_functions(FunctionTable& table) {
  install<make_pending>(table.Throw);
  install<make_new_pending>(table.ThrowNew);
  install<get_pending>(table.ExceptionOccurred);
  install<has_pending>(table.ExceptionCheck);
  install<clear_pending>(table.ExceptionClear);
  install<describe_pending>(table.ExceptionDescribe);
  table.FatalError = abort_from_native;
}

}  // namespace tenure::runtime::jdk::jni
