#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/class_file.h"
#include "gc/barrier.h"
#include "gc/shape.h"
#include "runtime/member.h"
#include "runtime/member_table.h"
#include "runtime/module.h"
#include "runtime/pool_cache.h"

namespace tenure::runtime {

struct InitializationFailure;

// A loaded class, interface, array class or primitive type. Never unloaded.
class Class {
 public:
  enum class State : uint8_t { kLoaded, kLinked, kInitializing, kInitialized, kFailed };

  // The hot questions. An object's header holds a shape index; every mirror has its own, which also maps to
  // java.lang.Class.
  static Class& of_shape(gc::ShapeIndex shape) { return *by_shape_[shape]; }
  static Class& of(const Object* object) { return of_shape(object->header().shape()); }
  static Class* from_mirror(Object* mirror) { return mirror->at<Class*>(mirror_class_offset_); }

  bool is_subtype_of(const Class& other) const {
    return other.depth_ < kDisplaySize ? display_[other.depth_] == &other : is_secondary_subtype_of(other);
  }
  // The same test in parts that make no call, for the interpreter. When neither holds, the answer needs a search.
  bool is_plainly_subtype_of(const Class& other) const {
    return this == &other || (other.depth_ < kDisplaySize && display_[other.depth_] == &other);
  }
  bool is_plainly_unrelated_to(const Class& other) const {
    if (other.depth_ < kDisplaySize) return display_[other.depth_] != &other;
    return other.interface_bit_ != 0 ? (interface_filter_ & other.interface_bit_) == 0
                                     : other.is_array() && !is_array();
  }
  bool implements(const Class& interface) const {
    for (const Class* implemented : interfaces_) {
      if (implemented == &interface) return true;
    }
    return false;
  }
  // JVMS 5.4.6, for a resolved method with a table_index. Null when the call must fail: see select_method().
  Method* select_virtual(uint32_t table_index) const { return vtable_[table_index]; }
  Method* select_interface(const Method& resolved) const {
    for (const Itable* itable = itables_; itable->interface != nullptr; ++itable) {
      if (itable->interface == resolved.owner) return itable->methods[resolved.table_index];
    }
    return nullptr;
  }

  std::string_view name() const { return name_; }  // "a/B", "[I", "int". A hidden class's ends in "+0x...".
  std::string java_name() const;                   // As Class.getName() spells it.
  std::string descriptor() const;                  // "La/B;", "[I", "I".
  std::string_view package() const { return package_->name; }
  Package& runtime_package() const { return *package_; }  // An array's is that of its elements.
  uint16_t access() const { return access_; }
  ClassLoader& loader() const { return *package_->loader; }
  Module* module() const { return package_->module; }
  const classfile::ClassFile* file() const { return file_.get(); }  // Null for arrays and primitives.
  Class* superclass() const { return superclass_; }                 // java.lang.Object for an interface or an array.
  std::span<Class* const> interfaces() const { return {interfaces_.data(), direct_interface_count_}; }  // Direct ones.
  std::span<Class* const> all_interfaces() const { return interfaces_; }  // Inherited ones too, each once.
  uint32_t hierarchy_depth() const { return hierarchy_depth_; }           // The longest chain of supertypes.
  std::span<Field> fields() const {
    return fields_.all();
  }  // Declared here, in class-file order; injected ones come last.
  std::span<Method> methods() const { return methods_.all(); }  // Declared here, in class-file order.
  Field* declared_field(std::string_view name, std::string_view descriptor = {}) const;  // Empty matches any.
  Method* declared_method(std::string_view name, std::string_view descriptor = {}) const;

  bool is_interface() const { return (access_ & classfile::kInterface) != 0; }
  bool is_abstract() const { return (access_ & classfile::kAbstract) != 0; }
  bool is_public() const { return (access_ & classfile::kPublic) != 0; }
  bool is_final() const { return (access_ & classfile::kFinal) != 0; }
  bool is_hidden() const { return hidden_; }
  bool is_trusted() const { return trusted_; }                          // The JDK's or the VM's own, so not verified.
  bool is_reflection_accessor() const { return reflection_accessor_; }  // Exempt from access checks.
  bool is_array() const { return component_ != nullptr; }
  bool is_primitive() const { return basic_type_ != BasicType::kReference; }
  BasicType basic_type() const { return basic_type_; }  // kReference unless primitive.
  Class* component() const { return component_; }
  const Class& element_type() const;  // With every dimension taken off.
  Class* array_if_made() const { return array_.load(std::memory_order_acquire); }
  int element_shift() const { return element_shift_; }

  gc::ShapeIndex shape() const { return shape_; }
  uint32_t instance_bytes() const { return instance_bytes_; }
  gc::Strength strength() const { return strength_; }
  bool has_finalizer() const {
    return has_finalizer_;
  }  // A finalize() that is not empty: new_instance() must register each instance.

  Object* mirror() const;
  gc::AnySlot* mirror_slot() const { return mirror_; }  // In the strong root table.

  State state() const { return state_.load(std::memory_order_acquire); }
  bool is_initialized() const { return state() == State::kInitialized; }
  bool is_linked() const { return state() != State::kLoaded; }
  bool is_being_initialized_by(const JavaThread& thread) const {
    return initializer_.load(std::memory_order_relaxed) == &thread;
  }

  // What resolution has found out so far.
  PoolCache& pool_cache() { return pool_cache_; }
  std::atomic<Class*>& known_nest_host() { return nest_host_; }

 private:
  // The stages of a class's life, each of which fills in its part.
  friend class ClassBuilder;
  friend class Linker;
  friend class Initializer;

  // The first few superclasses by depth, which make most subtype tests one comparison (Click and Rose, 2002).
  static constexpr uint8_t kDisplaySize = 8;
  struct Itable {
    const Class* interface;  // Null ends the list.
    Method** methods;
  };

  bool is_secondary_subtype_of(const Class& other) const;

  static Class* by_shape_[size_t{1} << gc::Header::kShapeBits];
  static inline uint32_t mirror_class_offset_ = 0;

  Method** vtable_ = nullptr;
  const Itable* itables_ = nullptr;
  Class* component_ = nullptr;
  gc::ShapeIndex shape_ = 0;
  uint32_t instance_bytes_ = 0;
  uint8_t depth_ = kDisplaySize;  // kDisplaySize for a type that no display holds.
  uint8_t element_shift_ = 0;
  std::atomic<State> state_{State::kLoaded};
  std::array<const Class*, kDisplaySize> display_{};

  // A Bloom filter, which answers most failing tests against an interface: each has a bit, and sets it in its subtypes.
  uint64_t interface_filter_ = 0;
  uint64_t interface_bit_ = 0;
  std::vector<Class*> interfaces_;  // The direct ones come first.
  size_t direct_interface_count_ = 0;
  Class* superclass_ = nullptr;
  gc::AnySlot* mirror_ = nullptr;
  std::atomic<const JavaThread*> initializer_{nullptr};

  uint16_t access_ = 0;
  BasicType basic_type_ = BasicType::kReference;
  gc::Strength strength_ = gc::Strength::kStrong;
  bool hidden_ = false, trusted_ = false, reflection_accessor_ = false, has_finalizer_ = false;
  uint32_t hierarchy_depth_ = 0;
  uint32_t vtable_length_ = 0;
  uint32_t itable_length_ = 0;                   // Of an interface: how many methods its implementers select.
  uint32_t fields_end_ = Object::kFieldsOffset;  // Where a subclass's fields may begin.
  std::vector<uint32_t> reference_offsets_;
  std::string name_;
  Package* package_ = nullptr;
  std::unique_ptr<const classfile::ClassFile> file_;
  MemberTable<Field> fields_;
  MemberTable<Method> methods_;
  PoolCache pool_cache_;
  std::atomic<Class*> array_{nullptr}, nest_host_{nullptr};
  const InitializationFailure* failure_ = nullptr;
};

}  // namespace tenure::runtime
