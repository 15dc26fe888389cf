#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "classfile/error.h"

namespace tenure::classfile {

// "ok", or the kind and message of the Error that `action` throws.
inline std::string verdict_of(const std::function<void()>& action) {
  constexpr const char* kKinds[] = {"ClassFormat: ", "UnsupportedClassVersion: ", "Verify: ", "NoClassDefFound: "};
  try {
    action();
    return "ok";
  } catch (const Error& error) {
    return kKinds[static_cast<int>(error.kind())] + std::string(error.what());
  }
}

}  // namespace tenure::classfile
