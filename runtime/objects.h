#pragma once

#include <span>
#include <string>

#include "runtime/class.h"
#include "runtime/java_thread.h"
#include "runtime/vm.h"

namespace tenure::runtime {

// The fast paths: null when the thread's buffer is too small. They never collect.
inline Object* try_new_object(JavaThread& thread, gc::ShapeIndex shape, size_t bytes) {
  Object* object = thread.allocate_from_buffer(bytes);
  if (object != nullptr) object->set_header(gc::Header::fresh(shape));
  return object;
}
inline Array* try_new_array(JavaThread& thread, gc::ShapeIndex shape, int element_shift, int32_t length) {
  // A negative length becomes a size that no buffer has.
  const size_t bytes = Array::size_for(static_cast<uint32_t>(length), element_shift);
  auto* array = static_cast<Array*>(try_new_object(thread, shape, bytes));
  if (array != nullptr) array->set_length(length);
  return array;
}

// These throw OutOfMemoryError and NegativeArraySizeException. They neither initialise nor check the class.
Object* new_object(JavaThread& thread, gc::ShapeIndex shape, size_t bytes);
Object* new_instance(JavaThread& thread, Class& cls);
Array* new_array(JavaThread& thread, Class& array_class, int32_t length);
Array* new_multi_array(JavaThread& thread, Class& array_class, std::span<const int32_t> lengths);
Array* new_object_array(JavaThread& thread, Class& component, int32_t length);
Array* new_byte_array(JavaThread& thread, std::span<const uint8_t> bytes);
Object* clone_object(JavaThread& thread, Handle original);

inline Object* load_root(gc::AnySlot* strong_root) { return vm.access->load(strong_root); }
inline Object* load_reference(Object* holder, size_t offset) { return vm.access->load(gc::slot_at(holder, offset)); }
inline void store_reference(Object* holder, size_t offset, Object* value) {
  vm.access->store(gc::slot_at(holder, offset), value);
}
// No check of bounds or element type.
inline gc::AnySlot* element_slot(Array* array, int32_t index) {
  return gc::slot_at(array, Array::kElementsOffset + (static_cast<size_t>(index) << Class::of(array).element_shift()));
}
inline Object* load_element(Array* array, int32_t index) { return vm.access->load(element_slot(array, index)); }
inline void store_element(Array* array, int32_t index, Object* value) {
  vm.access->store(element_slot(array, index), value);
}
// A field or element of any type.
Value load_value(Object* holder, size_t offset, BasicType type);
void store_value(Object* holder, size_t offset, BasicType type, Value value);

Object* box(JavaThread& thread, BasicType type, Value value);  // A reference stays itself; void gives null.
BasicType boxed_type(Object* object);                          // kReference unless it is a box.
Value unbox(Object* box);

// HotSpot's message for a failed cast, with modules and loaders.
std::string class_cast_message(Class& actual, Class& wanted);

}  // namespace tenure::runtime
