#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/class.h"
#include "runtime/class_loader.h"
#include "runtime/handle.h"

namespace tenure::runtime {

inline constexpr size_t kMaxArrayDimensions = 255;         // JVMS 4.3.2.
inline constexpr std::string_view kImageScheme = "jrt:/";  // Starts the location of whatever is in the JDK image.

ClassLoader& boot_loader();
ClassLoader& loader_of(Object* java_loader);  // Null is the boot loader.
Object* java_loader(const ClassLoader& loader);

// Opens the JDK image and loads what mirrors need: Object, Class, String, the primitives and their arrays.
void load_first_classes(JavaThread& thread);

// JVMS 5.3. Names are like "a/B" or "[La/B;". The first throws NoClassDefFoundError; the second lets a loader's
// ClassNotFoundException through, and throws one for the boot loader.
Class& load_class(JavaThread& thread, ClassLoader& loader, std::string_view name);
Class& find_class(JavaThread& thread, ClassLoader& loader, std::string_view name);
Class& load_type(JavaThread& thread, ClassLoader& loader, std::string_view descriptor);  // Primitives and V too.
Class* find_loaded_class(ClassLoader& loader, std::string_view name);
Class* find_boot_class(JavaThread& thread, std::string_view name);  // Loads it. Null when there is none.
// What load_class() would give, when that takes no loading.
Class* peek_loaded_class(ClassLoader& loader, std::string_view name);
Class& primitive_class(BasicType type);
Class& primitive_array_class(BasicType element);
Class& array_class(JavaThread& thread, Class& component);

struct Definition {
  std::string_view expected_name;  // May be empty.
  Handle protection_domain;
  std::string_view source;  // Where the bytes came from.
  bool hidden = false;
  Class* nest_host = nullptr;  // For a hidden class that joins a nest.
  Handle class_data;
  bool trusted = false;  // Written by the VM itself, so not verified.
};
Class& define_class(JavaThread& thread, ClassLoader& loader, std::vector<uint8_t> bytes, const Definition& how);

// JVMS 5.4 and 5.5. initialize() also returns at once in the thread that is running the initialiser.
void link(JavaThread& thread, Class& cls);
void initialize(JavaThread& thread, Class& cls);

}  // namespace tenure::runtime
