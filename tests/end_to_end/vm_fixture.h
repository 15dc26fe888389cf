#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/support/scratch_folder.h"

namespace tenure::tests {

struct Outcome {
  int status = 0;
  std::string out, err;
};

class VmTest : public ::testing::Test {
 protected:
  // Runs a shell script in the scratch folder. There `vm` is the VM, and CLASSPATH holds the samples and programs/.
  Outcome shell(const std::string& script) const;
  std::string output_of(const std::string& script) const;  // Which must succeed.

  ScratchFolder folder_;
};

// For each match of the pattern, what its one group captured.
std::vector<std::string> captures(const std::string& text, const std::string& pattern);

}  // namespace tenure::tests
