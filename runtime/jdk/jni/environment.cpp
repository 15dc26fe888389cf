#include "runtime/jdk/jni/environment.h"

#include "runtime/jdk/jni/jni.h"

namespace tenure::runtime::jdk {
namespace jni {
namespace {

FunctionTable make_function_table() {
  FunctionTable table{};
  add_array_functions(table);
  add_call_functions(table);
  add_class_functions(table);
  add_exception_functions(table);
  add_object_functions(table);
  add_reference_functions(table);
  add_string_functions(table);
  add_vm_functions(table);
  return table;
}

}  // namespace

Environment::Environment(JavaThread& thread) : JNIEnv(), thread_(thread) {
  static const FunctionTable table = make_function_table();
  functions = &table;
}

Environment& Environment::of(JavaThread& thread) {
  if (thread.jni_data == nullptr) thread.jni_data = new Environment(thread);
  return *static_cast<Environment*>(thread.jni_data);
}

jobject Environment::new_local(Object* object) {
  if (object == nullptr) return nullptr;
  if (deleted_locals_.empty()) return reinterpret_cast<jobject>(thread_.keep(object).root());
  Object** root = deleted_locals_.back();
  deleted_locals_.pop_back();
  *root = object;
  return reinterpret_cast<jobject>(root);
}

void Environment::delete_local(jobject local) {
  auto** root = reinterpret_cast<Object**>(local);
  if (kind_of(local) != JNILocalRefType || *root == nullptr) return;
  *root = nullptr;
  deleted_locals_.push_back(root);
}

void Environment::push_local_frame() { local_frames_.emplace_back(thread_); }

void Environment::pop_local_frame() {
  deleted_locals_.clear();
  if (!local_frames_.empty()) local_frames_.pop_back();
}

}  // namespace jni

void release_jni(JavaThread& thread) {
  delete static_cast<jni::Environment*>(thread.jni_data);
  thread.jni_data = nullptr;
}

}  // namespace tenure::runtime::jdk
