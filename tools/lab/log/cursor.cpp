#include "tools/lab/log/cursor.h"

#include <chrono>

namespace tenure::lab {
namespace {

// Where the number that ends at `end` starts.
size_t start_of_number(std::string_view text, size_t end) {
  size_t at = end;
  while (at > 0 && is_digit(text[at - 1])) --at;
  if (at < end && at > 1 && is_decimal_mark(text[at - 1]) && is_digit(text[at - 2])) {
    for (--at; at > 0 && is_digit(text[at - 1]);) --at;
  }
  return at;
}

}  // namespace

std::optional<double> Cursor::date_ms() {
  constexpr std::string_view kShape = "0000-00-00T00:00:00.000+0000";
  if (rest_.size() < kShape.size() || rest_[4] != '-' || rest_[10] != 'T') return std::nullopt;
  for (size_t i = 0; i < kShape.size(); ++i) {
    if (kShape[i] == '0' && !is_digit(rest_[i])) return std::nullopt;
  }
  auto field = [&](size_t at, size_t size) {
    int value = 0;
    for (char c : rest_.substr(at, size)) value = value * 10 + (c - '0');
    return value;
  };
  using namespace std::chrono;
  minutes zone((field(24, 2) * 60 + field(26, 2)) * (rest_[23] == '-' ? -1 : 1));
  auto time = sys_days(year(field(0, 4)) / field(5, 2) / field(8, 2)) + hours(field(11, 2)) + minutes(field(14, 2)) +
              seconds(field(17, 2)) + milliseconds(field(20, 3)) - zone;
  rest_.remove_prefix(kShape.size());
  return static_cast<double>(time.time_since_epoch().count());
}

std::optional<double> take_last_number(std::string_view& text, std::string_view unit) {
  if (!text.ends_with(unit)) return std::nullopt;
  size_t start = start_of_number(text, text.size() - unit.size());
  std::optional<double> value = Cursor(text.substr(start)).number();
  if (value) text = text.substr(0, start);
  return value;
}

std::optional<SizeChange> find_size_change(std::string_view text) {
  size_t arrow = text.find("->");
  if (arrow == text.npos || arrow == 0) return std::nullopt;
  size_t end = text[arrow - 1] == ')' ? text.rfind('(', arrow) : arrow;
  if (end == text.npos || end == 0) return std::nullopt;

  size_t start = start_of_number(text, end - 1);
  Cursor right(text.substr(arrow + 2));
  std::optional<double> before = Cursor(text.substr(start)).bytes();
  std::optional<double> after = right.bytes();
  if (!before || !after) return std::nullopt;
  return SizeChange{*before, *after, right.eat("(") ? right.bytes().value_or(0) : 0, start};
}

}  // namespace tenure::lab
