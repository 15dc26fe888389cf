#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/lab/log/gc_log.h"

namespace tenure::lab {

// Reads the files of one run, the oldest first. Throws Error if one cannot be read, or if they are no GC log.
GcLog read_log(const std::vector<std::string>& paths);

// What the first lines of a file say about its place among rotated files.
struct LogOpening {
  bool starts_vm = false;
  std::optional<double> position;  // Its first time or, without times, its first collection's number.
};

LogOpening read_opening(const std::string& path);

}  // namespace tenure::lab
