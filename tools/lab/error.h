#pragma once

#include <stdexcept>

namespace tenure::lab {

// Something that the user can put right. The message names the cause.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tenure::lab
