#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tenure::lab {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_decimal_mark(char c) { return c == '.' || c == ','; }
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
  return text;
}

// Reads the values of a log from left to right. A read that fails consumes nothing.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }

  bool eat(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  bool skip_past(std::string_view word) {
    size_t at = rest_.find(word);
    if (at != rest_.npos) rest_.remove_prefix(at + word.size());
    return at != rest_.npos;
  }

  std::optional<double> number();   // "12", "0.5" or "0,5": HotSpot follows the locale, and never groups digits.
  std::optional<double> bytes();    // "512B", "7168.0K", "30M", "2G"
  std::optional<double> date_ms();  // "2025-04-15T09:27:34.768+0200", as milliseconds since 1970.

  std::optional<double> number_after(std::string_view word) { return skip_past(word) ? number() : std::nullopt; }

 private:
  std::string_view rest_;
};

// Inline, because these two are called several times for every line.
[[gnu::always_inline]] inline std::optional<double> Cursor::number() {
  constexpr size_t kMostDigits = 19;  // What 64 bits hold.
  uint64_t digits = 0;
  double divisor = 1;
  size_t at = 0;
  for (; at < rest_.size() && is_digit(rest_[at]); ++at) digits = digits * 10 + (rest_[at] - '0');
  if (at == 0) return std::nullopt;
  if (at + 1 < rest_.size() && is_decimal_mark(rest_[at]) && is_digit(rest_[at + 1])) {
    for (++at; at < rest_.size() && is_digit(rest_[at]); ++at, divisor *= 10) digits = digits * 10 + (rest_[at] - '0');
  }
  if (at > kMostDigits) return std::nullopt;
  rest_.remove_prefix(at);
  return static_cast<double>(digits) / divisor;
}

[[gnu::always_inline]] inline std::optional<double> Cursor::bytes() {
  Cursor ahead = *this;
  std::optional<double> amount = ahead.number();
  if (!amount || ahead.rest_.empty()) return std::nullopt;
  double unit = 1;
  for (char letter : {'B', 'K', 'M', 'G', 'T'}) {
    if (ahead.rest_.front() == letter) {
      rest_ = ahead.rest_.substr(1);
      return *amount * unit;
    }
    unit *= 1024;
  }
  return std::nullopt;
}

// Removes a number and its unit from the end of the text, if they are there.
std::optional<double> take_last_number(std::string_view& text, std::string_view unit);

// "8704K->1088K(9792K)", "9791K(9792K)->1087K(9792K)" or "32M(100%)->10M(31%)".
struct SizeChange {
  double before;
  double after;
  double capacity;  // 0 if it is not given.
  size_t offset;    // Where it starts in the text.
};

// The first one in the text.
std::optional<SizeChange> find_size_change(std::string_view text);

}  // namespace tenure::lab
