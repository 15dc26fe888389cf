#pragma once

#include <string_view>

namespace tenure::lab {

// On standard error: a line for each finished run and, on a terminal, a bar below them.
class ProgressBar {
 public:
  explicit ProgressBar(size_t total);

  void show(std::string_view name, double seconds) const;
  void finish_one(std::string_view name, std::string_view outcome);
  void erase() const;

 private:
  size_t total_;
  size_t done_ = 0;
  bool is_terminal_;
};

}  // namespace tenure::lab
