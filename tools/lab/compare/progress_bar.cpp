#include "tools/lab/compare/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "tools/lab/output/formats.h"

namespace tenure::lab {
namespace {

constexpr size_t kBarWidth = 24;
constexpr size_t kLongestBarName = 32;  // A bar that wrapped could not be erased.

}  // namespace

ProgressBar::ProgressBar(size_t total) : total_(total), is_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(std::string_view name, double seconds) const {
  if (!is_terminal_) return;
  std::string filled(kBarWidth * done_ / total_, '#');
  std::string bar = fmt::format("\r[{:.<{}}] {}/{} {}, {:.1f} s\033[K", filled, kBarWidth, done_, total_,
                                printable(name.substr(0, kLongestBarName)), seconds);
  std::fputs(bar.c_str(), stderr);
}

void ProgressBar::finish_one(std::string_view name, std::string_view outcome) {
  erase();
  std::string line = fmt::format("[{}/{}] {}: {}\n", ++done_, total_, printable(name), printable(outcome));
  std::fputs(line.c_str(), stderr);
}

void ProgressBar::erase() const {
  if (is_terminal_) std::fputs("\r\033[K", stderr);
}

}  // namespace tenure::lab
