#pragma once

#include <string_view>
#include <vector>

#include "gc/log/tag_set.h"

namespace tenure::gc::log {

// One item of -Xlog's first field: tag[+tag...][*][=level], or all[=level]. It views the text that it was made from.
class Selection {
 public:
  explicit Selection(std::string_view text);  // Throws Error.

  // Without the star, a tag set matches if it has exactly our tags. With the star it may have more.
  bool matches(std::string_view tag_set) const;
  Level level() const { return level_; }

 private:
  std::vector<std::string_view> tags_;
  bool wildcard_ = false;
  Level level_ = Level::kInfo;
};

}  // namespace tenure::gc::log
