#pragma once

#include <stdexcept>

namespace tenure::gc::log {

// An -Xlog option that cannot be obeyed. The message is for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tenure::gc::log
