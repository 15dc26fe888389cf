#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/lab/figures/figures.h"

namespace tenure::lab {

struct Launch {
  std::vector<std::string> command;
  std::string input_path;
  std::string output_path;
  std::string errors_path;
  double timeout_s;
};

struct Ending {
  enum Kind { kExited, kSignalled, kTimedOut, kInterrupted };

  Kind kind;
  int code;  // The exit code, or the signal.
  ProcessUse use;

  bool succeeded() const { return kind == kExited && code == 0; }
};

// From here on, Ctrl-C, SIGTERM and SIGHUP do not end this process: they end the next or current run_process.
void defer_interrupts();

// Runs the command in a process group of its own, and leaves none of the group behind. Calls `tick` with the seconds
// so far, several times a second. Throws Error if it cannot start.
Ending run_process(const Launch& launch, const std::function<void(double)>& tick);

// The line of a failed run's output that best says why.
std::string explain_failure(const Launch& launch, const Ending& ending);

}  // namespace tenure::lab
