#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace tenure::vm {

// Something that the user must put right before the VM can start. The message says what, and how.
class UsageError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit UsageError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::vformat(format, fmt::make_format_args(args...))) {}
};

}  // namespace tenure::vm
