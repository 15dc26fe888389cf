#pragma once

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

}  // namespace tenure::classfile
