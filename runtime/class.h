#pragma once

#include <array>
#include <atomic>
#include <span>
#include <string>
#include <string_view>

#include "classfile/class_file.h"
#include "gc/barrier.h"
#include "runtime/member.h"

namespace tenure::runtime {

class ClassLoader;
class Module;

// A loaded class, interface, array class or primitive type. Never unloaded.
class Class {
 public:
  enum class State : uint8_t { kLoaded, kLinked, kInitializing, kInitialized, kFailed };

  // The hot questions. An object's header holds a shape index; every mirror has its own, which also maps to
  // java.lang.Class.
  static Class& of_shape(gc::ShapeIndex shape) { return *by_shape_[shape]; }
  static Class& of(const Object* object) { return of_shape(object->header().shape()); }
  static Class* from_mirror(Object* mirror);

  bool is_subtype_of(const Class& other) const {
    return other.depth_ < kDisplaySize ? display_[other.depth_] == &other : is_secondary_subtype_of(other);
  }
  // JVMS 5.4.6, for a resolved method with a table_index. Null when the call must fail: see throw_unselectable().
  Method* select_virtual(uint32_t table_index) const { return vtable_[table_index]; }
  Method* select_interface(const Method& resolved) const {
    for (const Itable* itable = itables_; itable->interface != nullptr; ++itable) {
      if (itable->interface == resolved.owner) return itable->methods[resolved.table_index];
    }
    return nullptr;
  }

  std::string_view name() const;   // "a/B", "[I", "int". A hidden class's ends in "+0x...".
  std::string java_name() const;   // As Class.getName() spells it.
  std::string descriptor() const;  // "La/B;", "[I", "I".
  std::string_view package() const;
  uint16_t access() const;
  ClassLoader& loader() const;
  Module* module() const;
  const classfile::ClassFile* file() const;    // Null for arrays and primitives.
  Class* superclass() const;                   // java.lang.Object for an interface or an array.
  std::span<Class* const> interfaces() const;  // Direct ones.
  std::span<Field> fields() const;             // Declared here, in class-file order; injected ones come last.
  std::span<Method> methods() const;           // Declared here, in class-file order.
  Field* declared_field(std::string_view name, std::string_view descriptor = {}) const;  // Empty matches any.
  Method* declared_method(std::string_view name, std::string_view descriptor = {}) const;

  bool is_interface() const;
  bool is_abstract() const;
  bool is_hidden() const;
  bool is_array() const { return component_ != nullptr; }
  bool is_primitive() const;
  BasicType basic_type() const;  // kReference unless primitive.
  Class* component() const { return component_; }
  int element_shift() const { return element_shift_; }

  gc::ShapeIndex shape() const { return shape_; }
  uint32_t instance_bytes() const { return instance_bytes_; }
  bool has_finalizer() const;  // A finalize() that is not empty: new_instance() must register each instance.

  Object* mirror() const;
  gc::AnySlot* mirror_slot() const;  // In the strong root table.

  State state() const { return state_.load(std::memory_order_acquire); }
  bool is_initialized() const { return state() == State::kInitialized; }

 private:
  // The first few superclasses by depth, which make most subtype tests one comparison (Click and Rose, 2002).
  static constexpr uint8_t kDisplaySize = 8;
  struct Itable {
    const Class* interface;  // Null ends the list.
    Method** methods;
  };

  bool is_secondary_subtype_of(const Class& other) const;

  static Class* by_shape_[size_t{1} << gc::Header::kShapeBits];

  Method** vtable_ = nullptr;
  const Itable* itables_ = nullptr;
  Class* component_ = nullptr;
  gc::ShapeIndex shape_ = 0;
  uint32_t instance_bytes_ = 0;
  uint8_t depth_ = kDisplaySize;  // kDisplaySize for a type that no display holds.
  uint8_t element_shift_ = 0;
  std::atomic<State> state_{State::kLoaded};
  std::array<const Class*, kDisplaySize> display_{};
};

}  // namespace tenure::runtime
