// The inner loops of long multiplication and division (Knuth 4.3.1). Digits have 32 bits, most significant first.
#include <algorithm>

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/shortcuts/array_range.h"
#include "runtime/objects.h"

namespace tenure::runtime::jdk {
namespace {

using BigDigits = ArrayOf<uint32_t>;

// sum += digits * factor, over `count` digits of each. Gives the carry.
uint32_t add_multiple(uint32_t* sum, const uint32_t* digits, int32_t count, uint32_t factor) {
  uint64_t carry = 0;
  for (int32_t i = count - 1; i >= 0; --i) {
    carry += uint64_t{digits[i]} * factor + sum[i];
    sum[i] = static_cast<uint32_t>(carry);
    carry >>= 32;
  }
  return static_cast<uint32_t>(carry);
}

// `result` is used if it is large enough.
std::optional<Array*> multiply_digits(JavaThread& thread, Array* x, int32_t x_count, Array* y, int32_t y_count,
                                      Array* result) {
  const uint32_t* left = BigDigits::range(x, 0, x_count);
  const uint32_t* right = BigDigits::range(y, 0, y_count);
  if (left == nullptr || right == nullptr || x_count == 0 || result == x || result == y) return std::nullopt;
  if (result == nullptr || result->length() < x_count + y_count) {
    result = try_new_array(thread, Class::of(x).shape(), Class::of(x).element_shift(), x_count + y_count);
    if (result == nullptr) return std::nullopt;
  }
  auto* product = result->elements<uint32_t>();
  std::fill_n(product + x_count, y_count, 0);
  for (int32_t i = x_count - 1; i >= 0; --i) product[i] = add_multiple(product + i + 1, right, y_count, left[i]);
  return result;
}

std::optional<Array*> square_digits(JavaThread& thread, Array* x, int32_t count, Array* result, int32_t result_count) {
  if (result_count != 2 * int64_t{count}) return std::nullopt;
  return multiply_digits(thread, x, count, x, count, result);
}

// `skipped` counts digits from the least significant end of `sum`.
std::optional<int32_t> multiply_and_add(JavaThread& /*thread*/, Array* sum, Array* x, int32_t skipped, int32_t count,
                                        int32_t factor) {
  if (sum == nullptr) return std::nullopt;
  uint32_t* target = BigDigits::range(sum, int64_t{sum->length()} - skipped - count, count);
  const uint32_t* digits = BigDigits::range(x, 0, count);
  if (target == nullptr || digits == nullptr) return std::nullopt;
  return static_cast<int32_t>(add_multiple(target, digits, count, factor));
}

// Works on the digits of `remainder` that follow the one at `top`. Gives the borrow.
std::optional<int32_t> multiply_and_subtract(JavaThread& /*thread*/, Object* /*self*/, Array* remainder, Array* divisor,
                                             int32_t factor, int32_t count, int32_t top) {
  uint32_t* target = BigDigits::range(remainder, int64_t{top} + 1, count);
  const uint32_t* digits = BigDigits::range(divisor, 0, count);
  if (target == nullptr || digits == nullptr) return std::nullopt;
  uint64_t borrow = 0;
  for (int32_t i = count - 1; i >= 0; --i) {
    const uint64_t owed = uint64_t{digits[i]} * static_cast<uint32_t>(factor) + borrow;
    const auto low = static_cast<uint32_t>(owed);
    borrow = (owed >> 32) + (target[i] < low ? 1 : 0);
    target[i] -= low;
  }
  return static_cast<int32_t>(borrow);
}

const Builtins kBigIntegerShortcuts("java/math/BigInteger", {
                                                                shortcut<multiply_digits>("implMultiplyToLen"),
                                                                shortcut<square_digits>("implSquareToLen"),
                                                                shortcut<multiply_and_add>("implMulAdd"),
                                                            });
const Builtins kBigDivisionShortcuts("java/math/MutableBigInteger", {shortcut<multiply_and_subtract>("mulsub")});

}  // namespace
}  // namespace tenure::runtime::jdk
