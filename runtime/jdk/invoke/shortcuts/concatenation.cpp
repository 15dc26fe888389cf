// String concatenation needs no class at all. The site calls a native method of its own, which measures the pieces,
// allocates the result once, and copies them in. Only objects and floating-point numbers go to Java for their text.

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <limits>
#include <memory>
#include <vector>

#include "classfile/modified_utf8.h"
#include "runtime/exceptions.h"
#include "runtime/jdk/invoke/primitives.h"
#include "runtime/jdk/invoke/shortcuts/shortcuts.h"
#include "runtime/jdk/known_invoke.h"
#include "runtime/loading.h"

namespace tenure::runtime::jdk {
namespace {

// Characters as a String holds them: one byte each if all fit, otherwise two.
struct TextPiece {
  TextPiece(std::string_view latin1) : data(latin1.data()), length(latin1.size()) {}  // NOLINT(*-explicit-*)
  TextPiece(const void* data, size_t length, int8_t coder) : data(data), length(length), coder(coder) {}

  static TextPiece of(Object* string) {
    if (string == nullptr) return {"null"};
    Array* value = kStringValue.get(string);
    const int8_t coder = kStringCoder.get(string);
    return {value->elements<char>(), static_cast<size_t>(value->length()) >> coder, coder};
  }

  // Gives the end of what it wrote.
  char* copy_to(char* out, int8_t out_coder) const {
    if (coder == out_coder) {
      std::memcpy(out, data, length << coder);
    } else {
      std::copy_n(static_cast<const uint8_t*>(data), length, reinterpret_cast<char16_t*>(out));
    }
    return out + (length << out_coder);
  }

  const void* data;
  size_t length;
  int8_t coder = kLatin1Coder;
};

class ConcatLiteral {
 public:
  explicit ConcatLiteral(std::string_view modified_utf8) : wide_(classfile::to_utf16(modified_utf8)) {
    if (std::ranges::all_of(wide_, [](char16_t c) { return c <= 0xFF; })) {
      narrow_.assign(wide_.begin(), wide_.end());
      wide_.clear();
    }
  }
  TextPiece text() const {
    return wide_.empty() ? TextPiece(narrow_) : TextPiece(wide_.data(), wide_.size(), kUtf16Coder);
  }

 private:
  std::u16string wide_;
  std::string narrow_;
};

class Concatenation : public Method {
 public:
  // False when the recipe does not match the site's arguments.
  bool read_recipe(JavaThread& thread, const DynamicSite& site);
  static Value run(JavaThread& thread, Method& method, Value* arguments);

 private:
  struct Operand {
    ConcatLiteral prefix;
    BasicType type;
    int slot;
  };

  std::vector<Handle> stringify(JavaThread& thread, Value* arguments) const;
  template <class Visit>
  void for_each_piece(Value* arguments, const Handle* number_texts, Visit visit) const;

  std::vector<Operand> operands_;
  ConcatLiteral suffix_{""};
  Class* bytes_class_ = &primitive_array_class(BasicType::kByte);
};

// In a recipe, \1 stands for the next operand and \2 for the next constant.
bool Concatenation::read_recipe(JavaThread& thread, const DynamicSite& site) {
  constexpr int kMaxSlots = 200;  // StringConcatFactory's limit.
  const std::vector<std::string_view> types = classfile::parameter_types(site.descriptor);
  std::string literal;
  size_t next_constant = 1;
  int slot = 0;
  for (const char c : site.text_argument(0)) {
    if (c == '\1') {
      if (operands_.size() == types.size()) return false;
      const BasicType type = classfile::basic_type(types[operands_.size()]);
      operands_.push_back({ConcatLiteral(literal), type, slot});
      slot += classfile::slot_count(type);
      literal.clear();
    } else if (c == '\2') {
      if (!site.has_argument(next_constant, classfile::Tag::kString)) return false;
      literal += site.text_argument(next_constant++);
    } else {
      literal += c;
    }
  }
  suffix_ = ConcatLiteral(literal);
  describe_vm_method(*this, kString.loaded(thread), classfile::kStatic, "concat$Site", site.descriptor, run);
  return operands_.size() == types.size() && next_constant == site.arguments.size() && slot <= kMaxSlots;
}

// Left to right (JLS 15.7). An object's text takes its place. A number's slot is not a root, so its text is returned.
std::vector<Handle> Concatenation::stringify(JavaThread& thread, Value* arguments) const {
  std::vector<Handle> number_texts;
  for (const Operand& operand : operands_) {
    Value& value = arguments[operand.slot];
    if (operand.type == BasicType::kReference) {
      if (value.root() == nullptr || &Class::of(value.root()) == owner) continue;
      value.root() = kConcatStringOf.call<Object*>(thread, Handle(&value.root()));
    } else if (operand.type == BasicType::kFloat) {
      number_texts.push_back(thread.keep(kStringOfFloat.call<Object*>(thread, value.as<float>())));
    } else if (operand.type == BasicType::kDouble) {
      number_texts.push_back(thread.keep(kStringOfDouble.call<Object*>(thread, value.as<double>())));
    }
  }
  return number_texts;
}

template <class Visit>
void Concatenation::for_each_piece(Value* arguments, const Handle* number_texts, Visit visit) const {
  const auto visit_integer = [&](int64_t number) {
    std::array<char, std::numeric_limits<int64_t>::digits10 + 2> digits;
    visit(std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr));
  };
  const auto visit_character = [&](char16_t wide) {
    const auto narrow = static_cast<uint8_t>(wide);
    visit(narrow == wide ? TextPiece(&narrow, 1, kLatin1Coder) : TextPiece(&wide, 1, kUtf16Coder));
  };
  for (const Operand& operand : operands_) {
    visit(operand.prefix.text());
    Value& value = arguments[operand.slot];
    switch (operand.type) {
      case BasicType::kReference: visit(TextPiece::of(value.root())); break;
      case BasicType::kFloat:
      case BasicType::kDouble: visit(TextPiece::of((number_texts++)->get())); break;
      case BasicType::kBoolean: visit(std::string_view(value.as<bool>() ? "true" : "false")); break;
      case BasicType::kChar: visit_character(value.as<char16_t>()); break;
      case BasicType::kLong: visit_integer(value.as<int64_t>()); break;
      default: visit_integer(value.as<int32_t>());
    }
  }
  visit(suffix_.text());
}

Value Concatenation::run(JavaThread& thread, Method& method, Value* arguments) {
  const auto& self = static_cast<Concatenation&>(method);
  const std::vector<Handle> number_texts = self.stringify(thread, arguments);

  size_t length = 0;
  int8_t coder = kLatin1Coder;
  self.for_each_piece(arguments, number_texts.data(), [&](TextPiece piece) {
    length += piece.length;
    coder = std::max(coder, piece.coder);
  });
  if (length << coder > std::numeric_limits<int32_t>::max()) {
    throw_new(thread, "java/lang/OutOfMemoryError", "Overflow: String length out of range");
  }

  const Handle bytes = thread.keep(new_array(thread, *self.bytes_class_, static_cast<int32_t>(length << coder)));
  char* out = bytes.array()->elements<char>();
  self.for_each_piece(arguments, number_texts.data(), [&](TextPiece piece) { out = piece.copy_to(out, coder); });

  Object* string = new_instance(thread, *self.owner);
  kStringCoder.set(string, coder);
  kStringValue.set(string, bytes.array());
  return Value::of(string);
}

}  // namespace

std::optional<CallTarget> link_concatenation(JavaThread& thread, const DynamicSite& site) {
  if (!site.has_argument(0, classfile::Tag::kString) ||
      classfile::return_type(site.descriptor) != "Ljava/lang/String;") {
    return std::nullopt;
  }
  auto method = std::make_unique<Concatenation>();
  if (!method->read_recipe(thread, site)) return std::nullopt;
  return CallTarget{.method = method.release()};
}

}  // namespace tenure::runtime::jdk
