#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gc/log/tag_set.h"

namespace tenure::gc::log {

// What a line's decorations can say. It is taken once, so that every output shows the same times.
struct Stamp {
  Level level;
  TagSet tags;
  int64_t epoch_nanos, monotonic_nanos, uptime_nanos;
};

// The bracketed columns before each line of one output: "[0.061s][info][gc,heap     ] ". They come in a fixed order,
// however they were listed, and each is padded to the widest value that it has held.
class Decorators {
 public:
  explicit Decorators(std::string_view list);  // -Xlog's third field. Throws Error.
  static std::string help();

  std::string prefix(const Stamp& stamp);

 private:
  struct Column {
    std::string (*text)(const Stamp&);
    size_t width = 0;
  };
  std::vector<Column> columns_;
};

}  // namespace tenure::gc::log
