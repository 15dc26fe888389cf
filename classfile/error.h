#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace tenure::classfile {

// A class file, or the place it came from, is bad. The runtime rethrows it as the Java error of the same name.
class Error : public std::runtime_error {
 public:
  enum class Kind { kClassFormat, kUnsupportedClassVersion, kVerify, kNoClassDefFound };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

[[noreturn]] void throw_error(Error::Kind kind, fmt::string_view format, fmt::format_args arguments);

template <typename... Arguments>
[[noreturn, gnu::cold]] void format_error(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw_error(Error::Kind::kClassFormat, format, fmt::make_format_args(arguments...));
}

template <typename... Arguments>
[[noreturn, gnu::cold]] void verify_error(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw_error(Error::Kind::kVerify, format, fmt::make_format_args(arguments...));
}

}  // namespace tenure::classfile
