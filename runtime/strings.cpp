#include "runtime/strings.h"

#include "classfile/modified_utf8.h"
#include "runtime/string_contents.h"

namespace tenure::runtime {
namespace {

// `contents` lies outside the heap.
Object* new_string_of(JavaThread& thread, StringContents contents) {
  const HandleScope scope(thread);
  const std::span bytes(reinterpret_cast<const uint8_t*>(contents.bytes.data()), contents.bytes.size());
  const Handle value = thread.keep(new_byte_array(thread, bytes));
  Object* string = new_instance(thread, jdk::kString.loaded(thread));
  jdk::kStringValue.set(string, value.array());
  jdk::kStringCoder.set(string, contents.coder);
  return string;
}

}  // namespace

Object* new_string(JavaThread& thread, std::string_view text) {
  return is_plain_ascii(text) ? new_string_of(thread, {text}) : new_string(thread, classfile::to_utf16(text));
}

Object* new_string(JavaThread& thread, std::u16string_view text) {
  if (std::ranges::all_of(text, [](char16_t c) { return c <= 0xff; })) {
    return new_string_of(thread, {std::string(text.begin(), text.end())});
  }
  return new_string_of(thread, {{reinterpret_cast<const char*>(text.data()), 2 * text.size()}, jdk::kUtf16Coder});
}

std::string to_utf8(Object* string) {
  const auto [bytes, coder] = StringContents::of(string);
  if (coder == jdk::kLatin1Coder && is_plain_ascii(bytes)) return std::string(bytes);
  return classfile::to_modified_utf8(to_utf16(string));
}

std::u16string to_utf16(Object* string) {
  const auto [bytes, coder] = StringContents::of(string);
  if (coder == jdk::kUtf16Coder) return {reinterpret_cast<const char16_t*>(bytes.data()), bytes.size() / 2};
  const auto* latin1 = reinterpret_cast<const uint8_t*>(bytes.data());
  return {latin1, latin1 + bytes.size()};
}

}  // namespace tenure::runtime
