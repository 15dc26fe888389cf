// Appending Latin-1 text to a StringBuilder that has room for it.
#include <cstring>

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_system.h"
#include "runtime/jdk/shortcuts/array_range.h"

namespace tenure::runtime::jdk {
namespace {

std::optional<Object*> append_latin1(Object* builder, const uint8_t* text, int32_t length) {
  if (kBuilderCoder.get(builder) != kLatin1Coder) return std::nullopt;
  const int32_t count = kBuilderCount.get(builder);
  uint8_t* end = Latin1Bytes::range(kBuilderValue.get(builder), count, length);
  if (end == nullptr) return std::nullopt;
  std::memcpy(end, text, length);
  kBuilderCount.set(builder, count + length);
  return builder;
}

std::optional<Object*> append_char(JavaThread& /*thread*/, Object* builder, uint16_t c) {
  const auto byte = static_cast<uint8_t>(c);
  return byte == c ? append_latin1(builder, &byte, 1) : std::nullopt;
}

std::optional<Object*> append_string(JavaThread& /*thread*/, Object* builder, Object* string) {
  if (string == nullptr || kStringCoder.get(string) != kLatin1Coder) return std::nullopt;
  Array* value = kStringValue.get(string);
  return append_latin1(builder, value->elements<uint8_t>(), value->length());
}

const Builtins kStringBuilderShortcuts("java/lang/StringBuilder",
                                       {
                                           shortcut<append_char>("append", "(C)Ljava/lang/StringBuilder;"),
                                           shortcut<append_string>("append",
                                                                   "(Ljava/lang/String;)Ljava/lang/StringBuilder;"),
                                       });

}  // namespace
}  // namespace tenure::runtime::jdk
