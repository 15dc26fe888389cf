// Comparing, hashing and searching strings.
#include <algorithm>
#include <cstring>

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_system.h"
#include "runtime/jdk/shortcuts/array_range.h"

namespace tenure::runtime::jdk {
namespace {

bool same_bytes(Array* a, Array* b) {
  return a->length() == b->length() && std::memcmp(a->elements<char>(), b->elements<char>(), a->length()) == 0;
}

std::optional<bool> values_equal(JavaThread& /*thread*/, Array* a, Array* b) {
  if (a == nullptr || b == nullptr) return std::nullopt;
  return same_bytes(a, b);
}

template <class Text>
std::optional<int32_t> compare_prefixes(JavaThread& /*thread*/, Array* a, Array* b, int32_t a_count, int32_t b_count) {
  const auto* left = Text::range(a, 0, a_count);
  const auto* right = Text::range(b, 0, b_count);
  if (left == nullptr || right == nullptr) return std::nullopt;
  const auto* end = left + std::min(a_count, b_count);
  const auto [x, y] = std::mismatch(left, end, right);
  return x != end ? *x - *y : a_count - b_count;
}

template <class Text>
std::optional<int32_t> compare_values(JavaThread& thread, Array* a, Array* b) {
  if (a == nullptr || b == nullptr) return std::nullopt;
  return compare_prefixes<Text>(thread, a, b, Text::size(a), Text::size(b));
}

template <class Text>
int32_t hash_text(Array* value) {
  uint32_t hash = 0;
  for (const auto c : std::span(value->elements<typename Text::Item>(), Text::size(value))) hash = 31 * hash + c;
  return static_cast<int32_t>(hash);
}

template <class Text>
std::optional<int32_t> index_of_char(JavaThread& /*thread*/, Array* value, int32_t wanted, int32_t from, int32_t end) {
  const auto* text = Text::range(value, from, int64_t{end} - from);
  if (text == nullptr || wanted != static_cast<typename Text::Item>(wanted)) return std::nullopt;
  if constexpr (std::is_same_v<Text, Latin1Bytes>) {
    const auto* found = static_cast<const uint8_t*>(std::memchr(text, wanted, end - from));
    return found != nullptr ? from + static_cast<int32_t>(found - text) : -1;
  } else {
    const auto* found = std::find(text, text + (end - from), wanted);
    return found != text + (end - from) ? from + static_cast<int32_t>(found - text) : -1;
  }
}

template <class Text, class Pattern>
std::optional<int32_t> index_of_text(JavaThread& /*thread*/, Array* value, int32_t end, Array* wanted, int32_t count,
                                     int32_t from) {
  const auto* text = Text::range(value, from, int64_t{end} - from);
  const auto* pattern = Pattern::range(wanted, 0, count);
  if (text == nullptr || pattern == nullptr || count == 0) return std::nullopt;
  if constexpr (std::is_same_v<Text, Latin1Bytes>) {
    const auto* found = static_cast<const uint8_t*>(memmem(text, end - from, pattern, count));
    return found != nullptr ? from + static_cast<int32_t>(found - text) : -1;
  } else {
    const auto* found = std::search(text, text + (end - from), pattern, pattern + count);
    return found != text + (end - from) ? from + static_cast<int32_t>(found - text) : -1;
  }
}

bool string_equals(JavaThread& /*thread*/, Object* self, Object* other) {
  if (self == other) return true;
  if (other == nullptr || other->header().shape() != self->header().shape()) return false;
  return kStringCoder.get(self) == kStringCoder.get(other) &&
         same_bytes(kStringValue.get(self), kStringValue.get(other));
}

int32_t string_hash(JavaThread& /*thread*/, Object* self) {
  int32_t hash = kStringHash.get(self);
  if (hash != 0 || kStringHashIsZero.get(self)) return hash;
  Array* value = kStringValue.get(self);
  hash = kStringCoder.get(self) == kLatin1Coder ? hash_text<Latin1Bytes>(value) : hash_text<Utf16Bytes>(value);
  if (hash != 0) {
    kStringHash.set(self, hash);
  } else {
    kStringHashIsZero.set(self, true);
  }
  return hash;
}

template <class Text>
std::optional<uint16_t> char_of_value(JavaThread& /*thread*/, Array* value, int32_t index) {
  const auto* found = Text::range(value, index, 1);
  if (found == nullptr) return std::nullopt;
  return *found;
}

std::optional<uint16_t> string_char_at(JavaThread& thread, Object* self, int32_t index) {
  Array* value = kStringValue.get(self);
  return kStringCoder.get(self) == kLatin1Coder ? char_of_value<Latin1Bytes>(thread, value, index)
                                                : char_of_value<Utf16Bytes>(thread, value, index);
}

const Builtins kStringShortcuts("java/lang/String", {
                                                        shortcut<string_equals>("equals"),
                                                        shortcut<string_hash>("hashCode"),
                                                        shortcut<string_char_at>("charAt"),
                                                    });
const Builtins kLatin1SearchShortcuts("java/lang/StringLatin1",
                                      {
                                          shortcut<values_equal>("equals"),
                                          shortcut<compare_values<Latin1Bytes>>("compareTo", "([B[B)I"),
                                          shortcut<compare_prefixes<Latin1Bytes>>("compareTo", "([B[BII)I"),
                                          shortcut<index_of_char<Latin1Bytes>>("indexOfChar"),
                                          shortcut<index_of_text<Latin1Bytes, Latin1Bytes>>("indexOf", "([BI[BII)I"),
                                      });
const Builtins kUtf16SearchShortcuts("java/lang/StringUTF16",
                                     {
                                         shortcut<char_of_value<Utf16Bytes>>("getChar"),
                                         shortcut<compare_values<Utf16Bytes>>("compareTo", "([B[B)I"),
                                         shortcut<compare_prefixes<Utf16Bytes>>("compareValues"),
                                         shortcut<index_of_char<Utf16Bytes>>("indexOfChar"),
                                         shortcut<index_of_text<Utf16Bytes, Utf16Bytes>>("indexOfUnsafe"),
                                         shortcut<index_of_text<Utf16Bytes, Latin1Bytes>>("indexOfLatin1Unsafe"),
                                     });

}  // namespace
}  // namespace tenure::runtime::jdk
