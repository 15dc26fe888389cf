#pragma once

#include <jni.h>

#include <deque>
#include <vector>

#include "gc/critical_sections.h"
#include "platform/thread.h"
#include "runtime/java_thread.h"

namespace tenure::runtime::jdk::jni {

// Native code runs in the safe state, where objects move under it, so it never sees an address. A jobject points at a
// root, and its two low bits say of which kind:
//
//   0  local   a handle, which ends with the native method
//   1  global  a slot in the heap's strong root table
//   2  weak    a slot in the heap's weak root table
jobjectRefType kind_of(jobject reference);
Object* resolve(jobject reference);

// One thread's JNIEnv.
class Environment : public JNIEnv {
 public:
  static Environment& of(JavaThread& thread);
  static Environment& of(JNIEnv* env) { return *static_cast<Environment*>(env); }
  JavaThread& thread() const { return thread_; }

  jobject new_local(Object* object);
  void delete_local(jobject local);
  void push_local_frame();
  void pop_local_frame();

  // Inside a critical section the thread stays running, so no pause can start and an array's address stays good.
  // JNI forbids blocking there. The JDK's libraries use them for zlib, checksums, pixel loops and copying strings.
  void begin_critical() {  // Objects may move.
    if (critical_depth_++ == 0) gc::enter_critical_section(thread_);
  }
  void end_critical() {
    if (--critical_depth_ == 0) gc::leave_critical_section();
  }

  void enter_vm() {
    if (critical_depth_ == 0) thread_.leave_safe_state();
  }
  void leave_vm() {
    if (critical_depth_ == 0) thread_.enter_safe_state();
  }

  // Runs native code, and throws the exception that it left pending. Its local references last as long as the caller's
  // HandleScope.
  template <class Code>
  void run_native(const Code& code) {
    const size_t frames = local_frames_.size();
    leave_vm();
    platform::count_work(kNativeCallNanos);
    code();
    enter_vm();
    while (local_frames_.size() > frames) pop_local_frame();
    deleted_locals_.clear();
    if (thread_.pending_exception() != nullptr) throw JavaException{};
  }

 private:
  static constexpr int64_t kNativeCallNanos = 500;  // For a seeded run. Most make a system call.

  explicit Environment(JavaThread& thread);

  JavaThread& thread_;
  int critical_depth_ = 0;
  std::deque<HandleScope> local_frames_;
  std::vector<Object**> deleted_locals_;  // For reuse. Forgotten whenever a scope that may own some of them ends.
};

// Each file fills in its part of the JNIEnv's function table.
using FunctionTable = JNINativeInterface_;
void add_array_functions(FunctionTable& table);
void add_call_functions(FunctionTable& table);
void add_class_functions(FunctionTable& table);
void add_exception_functions(FunctionTable& table);
void add_object_functions(FunctionTable& table);
void add_reference_functions(FunctionTable& table);
void add_string_functions(FunctionTable& table);
void add_vm_functions(FunctionTable& table);

JavaVM* java_vm();
bool is_supported_version(jint version);

}  // namespace tenure::runtime::jdk::jni
