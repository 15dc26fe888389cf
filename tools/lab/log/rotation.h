#pragma once

#include <string>
#include <vector>

namespace tenure::lab {

struct LogFiles {
  std::string name;
  std::vector<std::string> paths;  // The oldest first.
};

// Sorts files into runs, in the order in which they are first named. gc.log, gc.log.0 and gc.log.1.current are one
// run, unless several of them begin with the start of a VM: a JVM also rotates the log that an earlier run left.
std::vector<LogFiles> group_rotated_files(const std::vector<std::string>& paths);

}  // namespace tenure::lab
