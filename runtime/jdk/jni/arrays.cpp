// JNI's functions on arrays. Objects move, so native code gets copies, except inside a critical section.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "runtime/jdk/jni/entry.h"
#include "runtime/loading.h"
#include "runtime/objects.h"

namespace tenure::runtime::jdk::jni {
namespace {

constexpr std::string_view kBadArrayIndex = "java/lang/ArrayIndexOutOfBoundsException";

jsize array_length(JavaThread& /*thread*/, Handle array) { return array.array()->length(); }

Array* new_filled_array(JavaThread& thread, jsize length, Class& component, Handle initial) {
  Array* array = new_object_array(thread, component, length);
  for (jsize i = 0; initial && i < length; ++i) store_element(array, i, initial.get());
  return array;
}

void check_element_index(JavaThread& thread, Handle array, jsize index) {
  const jsize length = array.array()->length();
  if (index >= 0 && index < length) return;
  throw_new(thread, kBadArrayIndex, fmt::format("Index {} out of bounds for length {}", index, length));
}

Object* get_object_element(JavaThread& thread, Handle array, jsize index) {
  check_element_index(thread, array, index);
  return load_element(array.array(), index);
}

void set_object_element(JavaThread& thread, Handle array, jsize index, Handle value) {
  check_element_index(thread, array, index);
  if (value && !Class::of(value.get()).is_subtype_of(*Class::of(array.get()).component())) {
    throw_new(thread, "java/lang/ArrayStoreException", Class::of(value.get()).java_name());
  }
  store_element(array.array(), index, value.get());
}

template <BasicType kType>
Array* new_primitive_array(JavaThread& thread, jsize length) {
  return new_array(thread, primitive_array_class(kType), length);
}

void check_array_region(JavaThread& thread, Handle array, jsize start, jsize count) {
  const jsize length = array.array()->length();
  if (count < 0) throw_new(thread, kBadArrayIndex, fmt::format("Length {} is negative", count));
  if (start >= 0 && start <= length - count) return;
  throw_new(thread, kBadArrayIndex,
            fmt::format("Array region {}..{} out of bounds for length {}", start, int64_t{start} + count, length));
}

template <class T>
void get_array_region(JavaThread& thread, Handle array, jsize start, jsize count, T* out) {
  check_array_region(thread, array, start, count);
  std::copy_n(array.array()->elements<T>() + start, count, out);
}

template <class T>
void set_array_region(JavaThread& thread, Handle array, jsize start, jsize count, const T* in) {
  check_array_region(thread, array, start, count);
  std::copy_n(in, count, array.array()->elements<T>() + start);
}

template <class T>
T* copy_elements_out(JavaThread& thread, Handle array, jboolean* is_copy) {
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  auto* copy = new T[array.array()->length()];
  get_array_region(thread, array, 0, array.array()->length(), copy);
  return copy;
}

template <class T>
void copy_elements_back(JavaThread& thread, Handle array, T* copy, jint mode) {
  if (mode != JNI_ABORT) set_array_region(thread, array, 0, array.array()->length(), copy);
  if (mode != JNI_COMMIT) delete[] copy;
}

void* begin_array_critical(JavaThread& thread, Handle array, jboolean* is_copy) {
  if (is_copy != nullptr) *is_copy = JNI_FALSE;
  Environment::of(thread).begin_critical();
  return array.array()->elements<std::byte>();
}

void end_array_critical(JavaThread& thread, Reference /*array*/, void* /*elements*/, jint /*mode*/) {
  Environment::of(thread).end_critical();
}

}  // namespace

void add_array_functions(FunctionTable& table) {
  install<array_length>(table.GetArrayLength);
  install<new_filled_array>(table.NewObjectArray);
  install<get_object_element>(table.GetObjectArrayElement);
  install<set_object_element>(table.SetObjectArrayElement);
  install<begin_array_critical>(table.GetPrimitiveArrayCritical);
  install<end_array_critical>(table.ReleasePrimitiveArrayCritical);
#define TENURE_ARRAYS(Name, Type)                                           \
  install<new_primitive_array<BasicType::k##Name>>(table.New##Name##Array); \
  install<get_array_region<Type>>(table.Get##Name##ArrayRegion);            \
  install<set_array_region<Type>>(table.Set##Name##ArrayRegion);            \
  install<copy_elements_out<Type>>(table.Get##Name##ArrayElements);         \
  install<copy_elements_back<Type>>(table.Release##Name##ArrayElements);
  TENURE_JNI_PRIMITIVES(TENURE_ARRAYS)
#undef TENURE_ARRAYS
}

}  // namespace tenure::runtime::jdk::jni
