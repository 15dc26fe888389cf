#include "vm/spelling.h"

#include <algorithm>
#include <vector>

#include "gc/log/option_text.h"

namespace tenure::vm {
namespace {

// Insertions, deletions, changes and swaps of neighbours (the optimal string alignment distance), ignoring case.
size_t edit_distance(std::string_view a, std::string_view b) {
  auto same = [&](size_t i, size_t j) { return gc::log::same_word(a.substr(i - 1, 1), b.substr(j - 1, 1)); };
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

// "-XX:+Name" and "-xx:Name=1" both give "Name", and "-Xmx20m" gives "Xmx".
std::string_view bare_name(std::string_view flag) {
  flag.remove_prefix(std::min(flag.find_first_not_of('-'), flag.size()));
  if (gc::log::same_word(flag.substr(0, 2), "XX"))
    flag.remove_prefix(std::min(flag.find_first_not_of(":+-", 2), flag.size()));
  flag = flag.substr(0, flag.find('='));
  return flag.starts_with('X') || flag.starts_with('x') ? flag.substr(0, flag.find_first_of(":0123456789")) : flag;
}

}  // namespace

std::string nearest_spelling(std::string_view typed, std::span<const Flag> flags) {
  constexpr size_t kLongestName = 64;
  std::string_view wanted = bare_name(typed).substr(0, kLongestName);
  size_t least = (wanted.size() + 2) / 3 + 1;
  std::string nearest;
  for (const Flag& flag : flags) {
    for (std::string_view name : gc::log::split(flag.names, ' ')) {
      size_t distance = edit_distance(wanted, bare_name(name));
      if (distance >= least || distance >= wanted.size()) continue;
      least = distance;
      bool joins_value = flag.form == Flag::Form::kJoined || flag.form == Flag::Form::kSetting;
      nearest = flag.spelling(name).append(!joins_value ? "" : flag.operand.empty() ? "<value>" : flag.operand);
    }
  }
  if (typed.starts_with("-XX:-") && nearest.starts_with("-XX:+")) nearest[4] = '-';
  return nearest;
}

}  // namespace tenure::vm
