#pragma once

#include <string>
#include <vector>

#include "tools/lab/figures/run.h"

namespace tenure::lab {

struct Finding {
  std::string topic;  // "Shortest pauses"
  std::string text;
};

// Who won at what, and what in the figures explains it. Only runs with the same heap size race each other.
std::vector<Finding> find_winners(const std::vector<Run>& runs);

}  // namespace tenure::lab
