#pragma once

#include <string>
#include <vector>

#include "tools/lab/compare/settings.h"
#include "tools/lab/figures/run.h"

namespace tenure::lab {

struct ComparisonOptions {
  Choices choices{default_collectors(), {}, {}};
  std::vector<std::string> hotspots;
  std::vector<std::string> java_arguments;
  int repeats = 1;
  double timeout_s = 600;
  std::string input_path = "/dev/null";
  std::string folder;  // If empty, a new one in tenure-lab-runs/.
};

// Runs one program under each setting, one run at a time.
class Comparison {
 public:
  explicit Comparison(ComparisonOptions options);  // Checks them, makes the folder and compiles. Throws Error.

  Report run();

  const std::string& folder() const { return options_.folder; }
  bool was_interrupted() const { return was_interrupted_; }

 private:
  std::vector<Run> run_all();
  std::string file_for(size_t setting, int repeat, std::string_view extension) const;

  ComparisonOptions options_;
  std::vector<Vm> vms_;
  std::vector<JavaArguments> programs_;  // One for each VM.
  std::vector<Setting> settings_;
  bool was_interrupted_ = false;
};

}  // namespace tenure::lab
