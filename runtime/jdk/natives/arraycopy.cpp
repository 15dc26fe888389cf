// System.arraycopy: a shortcut for short copies that cannot fail, and behind it every check, with HotSpot's messages.
#include <fmt/core.h>

#include "runtime/array_copy.h"
#include "runtime/jdk/builtin.h"
#include "runtime/objects.h"

namespace tenure::runtime::jdk {
namespace {

Outcome copy_plainly(JavaThread& /*thread*/, Array* from, int32_t from_index, Array* to, int32_t to_index,
                     int32_t count) {
  if (from == nullptr || to == nullptr) return Outcome::kDeclined;
  const Class& from_class = Class::of(from);
  const Class& to_class = Class::of(to);
  if (!to_class.is_array() || (&from_class != &to_class && !from_class.is_subtype_of(to_class)))
    return Outcome::kDeclined;
  if ((from_index | to_index | count) < 0 || count > from->length() - from_index || count > to->length() - to_index) {
    return Outcome::kDeclined;
  }
  if (count > elements_between_polls(to_class)) return Outcome::kDeclined;
  copy_without_polling(from, from_index, to, to_index, count);
  return Outcome::kDone;
}

[[noreturn]] void throw_bad_copy_type(JavaThread& thread, const std::string& message) {
  throw_new(thread, "java/lang/ArrayStoreException", "arraycopy: " + message);
}
[[noreturn]] void throw_bad_copy_range(JavaThread& thread, const std::string& message) {
  throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", "arraycopy: " + message);
}
[[noreturn]] void throw_copy_mismatch(JavaThread& thread, const std::string& from, const std::string& to) {
  throw_bad_copy_type(thread, fmt::format("type mismatch: can not copy {}[] into {}[]", from, to));
}

std::string element_kind(const Class& array_class) {
  return array_class.component()->is_primitive() ? array_class.component()->java_name() : "object array";
}

void check_copy_types(JavaThread& thread, const Class& from, const Class& to) {
  if (!from.is_array()) throw_bad_copy_type(thread, fmt::format("source type {} is not an array", from.java_name()));
  if (!to.is_array()) throw_bad_copy_type(thread, fmt::format("destination type {} is not an array", to.java_name()));
  if (from.component()->basic_type() != to.component()->basic_type()) {
    throw_copy_mismatch(thread, element_kind(from), element_kind(to));
  }
}

void check_copy_ranges(JavaThread& thread, Array* from, int64_t from_index, Array* to, int64_t to_index,
                       int32_t count) {
  const auto fail = [&](std::string_view what, int64_t index, Array* array) {
    throw_bad_copy_range(thread, fmt::format("{} index {} out of bounds for {}[{}]", what, index,
                                             element_kind(Class::of(array)), array->length()));
  };
  if (from_index < 0) fail("source", from_index, from);
  if (to_index < 0) fail("destination", to_index, to);
  if (count < 0) throw_bad_copy_range(thread, fmt::format("length {} is negative", count));
  if (from_index + count > from->length()) fail("last source", from_index + count, from);
  if (to_index + count > to->length()) fail("last destination", to_index + count, to);
}

// The arrays differ in class, so they do not overlap. The elements before a misfit stay copied.
void copy_checking_elements(JavaThread& thread, Handle from, int32_t from_index, Handle to, int32_t to_index,
                            int32_t count) {
  const Class& held = *Class::of(from.get()).component();
  const Class& wanted = *Class::of(to.get()).component();
  for (int32_t i = 0; i < count; ++i) {
    if (thread.poll_requested()) thread.poll();
    Object* element = load_element(from.array(), from_index + i);
    if (element != nullptr && !Class::of(element).is_subtype_of(wanted)) {
      if (!wanted.is_subtype_of(held)) throw_copy_mismatch(thread, held.java_name(), wanted.java_name());
      throw_bad_copy_type(thread, fmt::format("element type mismatch: can not cast one of the elements of {}[] to the "
                                              "type of the destination array, {}",
                                              held.java_name(), wanted.java_name()));
    }
    store_element(to.array(), to_index + i, element);
  }
}

void copy_with_checks(JavaThread& thread, Handle from, int32_t from_index, Handle to, int32_t to_index, int32_t count) {
  if (!from || !to) throw_null_pointer(thread);
  const Class& from_class = Class::of(from.get());
  const Class& to_class = Class::of(to.get());
  check_copy_types(thread, from_class, to_class);
  check_copy_ranges(thread, from.array(), from_index, to.array(), to_index, count);
  if (from_class.is_subtype_of(to_class)) {
    copy_in_chunks(thread, from, from_index, to, to_index, count);
  } else {
    copy_checking_elements(thread, from, from_index, to, to_index, count);
  }
}

const Builtins kArraycopyBuiltins("java/lang/System",
                                  {shortcut<copy_plainly>("arraycopy"), builtin<copy_with_checks>("arraycopy")});

}  // namespace
}  // namespace tenure::runtime::jdk
