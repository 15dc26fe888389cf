#include "classfile/modified_utf8.h"

#include <bit>
#include <cstdint>

namespace tenure::classfile {
namespace {

size_t encoded_size(char32_t unit) {
  if (unit >= 0x800) return 3;
  return unit == 0 || unit >= 0x80 ? 2 : 1;
}

struct EncodedCharacter {
  char32_t value;
  size_t size;
};

// The lead byte's high ones give the size. A malformed sequence comes back as its first byte.
EncodedCharacter first_character(std::string_view bytes) {
  auto lead = static_cast<uint8_t>(bytes[0]);
  if (lead < 0x80) return {lead, 1};
  auto size = static_cast<size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > bytes.size()) return {lead, 1};
  char32_t value = lead & (0x7FU >> size);
  for (size_t i = 1; i < size; ++i) {
    if ((bytes[i] & 0xC0) != 0x80) return {lead, 1};
    value = value << 6 | (bytes[i] & 0x3F);
  }
  if (value > 0x10FFFF) return {lead, 1};
  return {value, size};
}

}  // namespace

size_t modified_utf8_length(std::u16string_view text) {
  size_t length = 0;
  for (char16_t unit : text) length += encoded_size(unit);
  return length;
}

std::string to_modified_utf8(std::u16string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (char16_t unit : text) {
    size_t size = encoded_size(unit);
    if (size == 1) bytes += static_cast<char>(unit);
    if (size == 2) bytes += static_cast<char>(0xC0 | unit >> 6);
    if (size == 3) bytes += {static_cast<char>(0xE0 | unit >> 12), static_cast<char>(0x80 | (unit >> 6 & 0x3F))};
    if (size > 1) bytes += static_cast<char>(0x80 | (unit & 0x3F));
  }
  return bytes;
}

std::u16string to_utf16(std::string_view modified_utf8) {
  std::u16string text(modified_utf8.size(), 0);
  size_t length = 0;
  while (!modified_utf8.empty()) {
    auto [value, size] = first_character(modified_utf8);
    if (value > 0xFFFF) {
      text[length++] = static_cast<char16_t>(0xD800 + ((value - 0x10000) >> 10));
      value = 0xDC00 + (value & 0x3FF);
    }
    text[length++] = static_cast<char16_t>(value);
    modified_utf8.remove_prefix(size);
  }
  text.resize(length);
  return text;
}

bool is_modified_utf8(std::string_view bytes, bool allow_overlong) {
  while (!bytes.empty()) {
    auto [value, size] = first_character(bytes);
    size_t needed = encoded_size(value);
    if (size != needed && (size < needed || size > 3 || !allow_overlong)) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

}  // namespace tenure::classfile
