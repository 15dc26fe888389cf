#pragma once

#include <memory>
#include <span>
#include <string>

#include "runtime/class.h"
#include "runtime/handle.h"

namespace tenure::runtime {

// Makes a Class, which no other thread sees until a loader records it: first its place among the types, then its
// members and layout, and last its mirror.
class ClassBuilder {
 public:
  // The new class can answer questions about its name, package and supertypes, and nothing else.
  static std::unique_ptr<Class> derive(std::unique_ptr<const classfile::ClassFile> file, std::string name,
                                       Package& package, Class* superclass, std::span<Class* const> interfaces);
  static void add_members(Class& cls, bool hidden, bool trusted);

  static Class& make_primitive(BasicType type);
  static Class& make_array(JavaThread& thread, Class& component);

  // Mirrors are instances of java.lang.Class, so those of the first classes wait for start_making_mirrors().
  static void make_mirror(JavaThread& thread, Class& cls);
  static void start_making_mirrors(JavaThread& thread);
  // Likewise, the first mirrors wait for the Module object of java.base.
  static void give_mirrors_their_modules();

 private:
  static void inherit(Class& cls, Class* superclass, std::span<Class* const> interfaces);
  static void enter_display(Class& cls, uint8_t depth);
  static void add_fields(Class& cls);
  static void add_methods(Class& cls);
  static void take_shape(Class& cls, gc::ShapeIndex shape);
};

}  // namespace tenure::runtime
