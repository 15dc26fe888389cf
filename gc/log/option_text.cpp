#include "gc/log/option_text.h"

#include <strings.h>

#include <cctype>
#include <charconv>

namespace tenure::gc::log {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    size_t end = text.find(separator);
    pieces.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

bool same_word(std::string_view a, std::string_view b) {
  return a.size() == b.size() && strncasecmp(a.data(), b.data(), a.size()) == 0;
}

std::optional<uint64_t> parse_size(std::string_view text) {
  bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (hexadecimal) text.remove_prefix(2);
  uint64_t number = 0;
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, hexadecimal ? 16 : 10);
  if (error != std::errc()) return std::nullopt;

  std::string_view suffix = text.substr(end - text.data());
  if (suffix.empty()) return number;
  size_t unit = std::string_view("kmgt").find(static_cast<char>(std::tolower(static_cast<unsigned char>(suffix[0]))));
  if (suffix.size() > 1 || unit == std::string_view::npos) return std::nullopt;
  size_t shift = 10 * (unit + 1);
  if (number > UINT64_MAX >> shift) return std::nullopt;
  return number << shift;
}

}  // namespace tenure::gc::log
