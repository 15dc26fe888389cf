// The natives through which Java code defines and finds classes.

#include <fmt/core.h>

#include "runtime/jdk/binary_name.h"
#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_loading.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"

namespace tenure::runtime::jdk {
namespace {

std::vector<uint8_t> copy_class_bytes(JavaThread& thread, Handle bytes, int32_t offset, int32_t length) {
  if (!bytes) throw_null_pointer(thread);
  constexpr std::string_view kOutOfBounds = "java/lang/ArrayIndexOutOfBoundsException";
  const int64_t end = int64_t{offset} + length;
  if (length < 0) throw_new(thread, kOutOfBounds);
  if (offset < 0 || end > bytes.array()->length()) {
    throw_new(thread, kOutOfBounds,
              fmt::format("Array region {}..{} out of bounds for length {}", offset, end, bytes.array()->length()));
  }
  const uint8_t* first = bytes.array()->elements<uint8_t>();
  return {first + offset, first + end};
}

Class* define_named_class(JavaThread& thread, Handle loader, Handle name, std::vector<uint8_t> bytes, Handle domain,
                          Handle source, Definition how = {}) {
  const std::string expected_name = name ? internal_form(thread, name.get()) : std::string();
  const std::string location = source ? to_utf8(source.get()) : std::string();
  how.expected_name = expected_name;
  how.protection_domain = domain;
  how.source = location;
  return &define_class(thread, loader_of(loader.get()), std::move(bytes), how);
}

Class* define_from_array(JavaThread& thread, Handle loader, Handle name, Handle bytes, int32_t offset, int32_t length,
                         Handle domain, Handle source) {
  return define_named_class(thread, loader, name, copy_class_bytes(thread, bytes, offset, length), domain, source);
}

// The JDK passes only direct buffers, with their own position and size.
Class* define_from_buffer(JavaThread& thread, Handle loader, Handle name, Handle buffer, int32_t offset, int32_t length,
                          Handle domain, Handle source) {
  const auto* first = reinterpret_cast<const uint8_t*>(kBufferAddress.get(buffer.get())) + offset;
  return define_named_class(thread, loader, name, {first, first + length}, domain, source);
}

Class* define_for_lookup(JavaThread& thread, Handle loader, Class& lookup, Handle name, Handle bytes, int32_t offset,
                         int32_t length, Handle domain, bool should_initialize, int32_t flags, Handle class_data) {
  constexpr int32_t kNestmateClass = 0x1, kHiddenClass = 0x2;
  Definition how;
  how.hidden = (flags & kHiddenClass) != 0;
  how.class_data = class_data;
  if ((flags & kNestmateClass) != 0) how.nest_host = &nest_host(thread, lookup);

  Class* cls =
      define_named_class(thread, loader, name, copy_class_bytes(thread, bytes, offset, length), domain, {}, how);
  if (should_initialize) {
    initialize(thread, *cls);
  } else {
    link(thread, *cls);
  }
  return cls;
}

Class* define_unsafely(JavaThread& thread, Handle /*unsafe*/, Handle name, Handle bytes, int32_t offset, int32_t length,
                       Handle loader, Handle domain) {
  return define_from_array(thread, loader, name, bytes, offset, length, domain, {});
}

Class* find_bootstrap_class(JavaThread& thread, Handle name) {
  return name ? find_boot_class(thread, internal_form(thread, name.get())) : nullptr;
}

Class* find_initiated_class(JavaThread& thread, Handle loader, Handle name) {
  // A loader that the VM has never met has no classes, and meeting it would keep it alive for ever.
  if (!name || kClassLoaderVmLoader.get(loader.get()) == nullptr) return nullptr;
  return find_loaded_class(loader_of(loader.get()), internal_form(thread, name.get()));
}

Class* class_for_name(JavaThread& thread, Handle name, bool should_initialize, Handle loader, Handle /*caller*/) {
  const std::string internal_name = internal_form(thread, name.get());
  if (const std::string given = to_utf8(name.get()); given.find('/') != std::string::npos) {
    throw_new(thread, "java/lang/ClassNotFoundException", given);
  }
  Class& cls = find_class(thread, loader_of(loader.get()), internal_name);
  if (should_initialize) initialize(thread, cls);
  return &cls;
}

const Builtins kClassLoaderDefinitions(kClassLoader.name(), {
                                                                builtin<define_for_lookup>("defineClass0"),
                                                                builtin<define_from_array>("defineClass1"),
                                                                builtin<define_from_buffer>("defineClass2"),
                                                                builtin<find_bootstrap_class>("findBootstrapClass"),
                                                                builtin<find_initiated_class>("findLoadedClass0"),
                                                            });
const Builtins kClassForName(kClass.name(), {builtin<class_for_name>("forName0")});
const Builtins kUnsafeDefinitions("jdk/internal/misc/Unsafe", {builtin<define_unsafely>("defineClass0")});

}  // namespace
}  // namespace tenure::runtime::jdk
