#pragma once

#include <optional>
#include <string_view>

#include "tools/lab/log/log_builder.h"

namespace tenure::lab {

// A unified log's line. Each decorator is optional:
//
//   [2025-04-15T09:27:34.768+0200][0.033s][lab3][5547][info][gc,heap  ] GC(0) Tenured: 0K->4096K(10240K)
//    time                          uptime  host  pid   level tags       message
struct DecoratedLine {
  std::optional<Stamp> stamp;  // The most useful of its clocks.
  std::string_view level;
  std::string_view tags;
  std::string_view message;
  int decorations = 0;
};

// Finds the decorations even after a program's unfinished line. Nothing if there is no time, level or tag.
std::optional<DecoratedLine> parse_decorations(std::string_view line);

}  // namespace tenure::lab
