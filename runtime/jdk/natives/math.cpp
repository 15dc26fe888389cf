// Math may be an ulp away from the exact result, so it can use the C library. StrictMath must match fdlibm bit for bit.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/jni/libraries.h"

namespace tenure::runtime::jdk {
namespace {

template <double (*kFunction)(double)>
double from_libm(JavaThread& /*thread*/, double x) {
  return kFunction(x);
}

// The C library's log10 is off in the last place for one argument in ten, which shows in printed results.
double careful_log10(double x) { return static_cast<double>(std::log10(static_cast<long double>(x))); }

// Java differs from C for a base of 1 or -1, where an infinite or NaN exponent gives NaN.
double java_pow(JavaThread& /*thread*/, double base, double exponent) {
  if (exponent == 2) return base * base;
  return std::fabs(base) == 1 && !std::isfinite(exponent) ? NAN : std::pow(base, exponent);
}

template <class T>
T fused_multiply_add(JavaThread& /*thread*/, T a, T b, T c) {
  return std::fma(a, b, c);
}

int64_t multiply_high(JavaThread& /*thread*/, int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<__int128_t>(a) * b >> 64);
}

template <size_t kSize>
struct FdlibmName {
  constexpr FdlibmName(const char (&name)[kSize]) { std::copy_n(name, kSize, text.data()); }  // NOLINT: from a literal
  std::array<char, kSize> text{};
};

// libjava's wrappers around fdlibm use neither their JNIEnv nor their class, so they need none of JNI's ceremony.
template <FdlibmName kName, class... Doubles>
double from_fdlibm(JavaThread& /*thread*/, Doubles... arguments) {
  static const auto function = reinterpret_cast<double (*)(void*, void*, Doubles...)>(
      jni::libjava_symbol((std::string("Java_java_lang_StrictMath_") + kName.text.data()).c_str()));
  return function(nullptr, nullptr, arguments...);
}

template <FdlibmName kName, class... MoreDoubles>
constexpr Builtin strict() {
  return leaf<from_fdlibm<kName, double, MoreDoubles...>>(kName.text.data());
}

template <class To, class From>
To same_bits(JavaThread& /*thread*/, From value) {
  return std::bit_cast<To>(value);
}

const Builtins kMathBuiltins("java/lang/Math", {
                                                   shortcut<from_libm<std::sin>>("sin"),
                                                   shortcut<from_libm<std::cos>>("cos"),
                                                   shortcut<from_libm<std::tan>>("tan"),
                                                   shortcut<from_libm<std::log>>("log"),
                                                   shortcut<from_libm<careful_log10>>("log10"),
                                                   shortcut<from_libm<std::exp>>("exp"),
                                                   shortcut<from_libm<std::sqrt>>("sqrt"),
                                                   shortcut<from_libm<std::floor>>("floor"),
                                                   shortcut<from_libm<std::ceil>>("ceil"),
                                                   shortcut<from_libm<std::rint>>("rint"),
                                                   shortcut<java_pow>("pow"),
                                                   shortcut<fused_multiply_add<double>>("fma", "(DDD)D"),
                                                   shortcut<fused_multiply_add<float>>("fma", "(FFF)F"),
                                                   shortcut<multiply_high>("multiplyHigh"),
                                               });
const Builtins kStrictMathBuiltins("java/lang/StrictMath",
                                   {
                                       strict<"sin">(), strict<"cos">(), strict<"tan">(), strict<"asin">(),
                                       strict<"acos">(), strict<"atan">(), strict<"sinh">(), strict<"cosh">(),
                                       strict<"tanh">(), strict<"log">(), strict<"log10">(), strict<"log1p">(),
                                       strict<"expm1">(), strict<"atan2", double>(), strict<"IEEEremainder", double>(),
                                       leaf<from_libm<std::sqrt>>("sqrt"),  // IEEE 754 leaves no choice.
                                   });
const Builtins kFloatBuiltins("java/lang/Float", {
                                                     leaf<same_bits<int32_t, float>>("floatToRawIntBits"),
                                                     leaf<same_bits<float, int32_t>>("intBitsToFloat"),
                                                 });
const Builtins kDoubleBuiltins("java/lang/Double", {
                                                       leaf<same_bits<int64_t, double>>("doubleToRawLongBits"),
                                                       leaf<same_bits<double, int64_t>>("longBitsToDouble"),
                                                   });

}  // namespace
}  // namespace tenure::runtime::jdk
