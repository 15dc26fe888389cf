// JNI's local, global and weak references.
#include <bit>

#include "runtime/jdk/jni/entry.h"
#include "runtime/vm.h"

namespace tenure::runtime::jdk::jni {
namespace {

constexpr uintptr_t kKindMask = 3;
static_assert(JNILocalRefType == 1 && JNIGlobalRefType == 2 && JNIWeakGlobalRefType == 3);

gc::AnySlot* table_slot(jobject reference) {
  return std::bit_cast<gc::AnySlot*>(std::bit_cast<uintptr_t>(reference) & ~kKindMask);
}

gc::RootTable& table_for(jobjectRefType kind) {
  return kind == JNIGlobalRefType ? vm.heap->strong_roots() : vm.heap->weak_roots();
}

template <jobjectRefType kKind>
jobject new_table_reference(JNIEnv* env, jobject reference) {
  const InVm in_vm(Environment::of(env));
  Object* object = resolve(reference);
  if (object == nullptr) return nullptr;
  return std::bit_cast<jobject>(std::bit_cast<uintptr_t>(table_for(kKind).add(object)) | (kKind - JNILocalRefType));
}

template <jobjectRefType kKind>
void delete_table_reference(JavaThread& /*thread*/, Reference reference) {
  if (kind_of(reference.raw) == kKind) table_for(kKind).remove(table_slot(reference.raw));
}

Object* new_local_reference(JavaThread& /*thread*/, Reference reference) { return resolve(reference.raw); }
void delete_local_reference(JavaThread& thread, Reference local) { Environment::of(thread).delete_local(local.raw); }

// Comparing must not keep a weakly held object alive.
Object* peek_reference(jobject reference) {
  return kind_of(reference) == JNIWeakGlobalRefType ? vm.access->peek_weak(table_slot(reference)) : resolve(reference);
}

bool is_same_object(JavaThread& /*thread*/, Reference first, Reference second) {
  return peek_reference(first.raw) == peek_reference(second.raw);
}

// These two open and close scopes, so they cannot run inside the one that enter() makes.
jint push_frame(JNIEnv* env, jint capacity) {
  if (capacity < 0) return JNI_ERR;
  const InVm in_vm(Environment::of(env));
  Environment::of(env).push_local_frame();
  return JNI_OK;
}

jobject pop_frame(JNIEnv* env, jobject result) {
  Environment& environment = Environment::of(env);
  const InVm in_vm(environment);
  Object* survivor = resolve(result);
  environment.pop_local_frame();
  return environment.new_local(survivor);
}

}  // namespace

jobjectRefType kind_of(jobject reference) {
  if (reference == nullptr) return JNIInvalidRefType;
  return static_cast<jobjectRefType>(JNILocalRefType + (std::bit_cast<uintptr_t>(reference) & kKindMask));
}

Object* resolve(jobject reference) {
  switch (kind_of(reference)) {
    case JNILocalRefType: return *reinterpret_cast<Object**>(reference);
    case JNIGlobalRefType: return vm.access->load(table_slot(reference));
    case JNIWeakGlobalRefType: return vm.access->load_weak(table_slot(reference));
    default: return nullptr;
  }
}

void add_reference_functions(FunctionTable& table) {
  install<new_local_reference>(table.NewLocalRef);
  install<delete_local_reference>(table.DeleteLocalRef);
  table.NewGlobalRef = new_table_reference<JNIGlobalRefType>;
  install<delete_table_reference<JNIGlobalRefType>>(table.DeleteGlobalRef);
  table.NewWeakGlobalRef = new_table_reference<JNIWeakGlobalRefType>;
  install<delete_table_reference<JNIWeakGlobalRefType>>(table.DeleteWeakGlobalRef);
  install<is_same_object>(table.IsSameObject);
  table.GetObjectRefType = [](JNIEnv*, jobject reference) { return kind_of(reference); };
  table.PushLocalFrame = push_frame;
  table.PopLocalFrame = pop_frame;
  table.EnsureLocalCapacity = [](JNIEnv*, jint capacity) { return capacity < 0 ? JNI_ERR : JNI_OK; };
}

}  // namespace tenure::runtime::jdk::jni
