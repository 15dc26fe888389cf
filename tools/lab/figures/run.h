#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/lab/figures/figures.h"
#include "tools/lab/log/gc_log.h"

namespace tenure::lab {

// One run of a program: a row of the table.
struct Run {
  std::string name;
  std::string failure;  // Why it did not finish, or why its log could not be read.
  std::vector<std::string> log_paths;
  GcLog log;
  Figures figures;

  // The rest is known only for runs that we started.
  std::string vm;  // "tenure", "HotSpot 17"
  std::string heap;
  std::vector<std::string> command;
  std::optional<ProcessUse> process;
  int repeat = 1;
  bool is_shown = true;  // A setting's repeats are shown by the one with the median wall time.
  Figure fastest_repeat_ms;
  Figure slowest_repeat_ms;

  bool competes() const { return is_shown && failure.empty(); }

  void read_logs();  // Sets the log and the figures, or the failure.
};

struct Report {
  std::string subject;  // What was run, or nothing.
  std::vector<Run> runs;
  std::vector<std::string> warnings;
};

}  // namespace tenure::lab
