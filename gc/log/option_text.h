#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// The lexical rules of HotSpot's options, which -Xlog shares with the launcher's flags.
namespace tenure::gc::log {

// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

bool same_word(std::string_view a, std::string_view b);  // Ignores case.

// Decimal or 0x digits, then perhaps one of k, m, g and t in either case. Nothing if malformed or past 64 bits.
std::optional<uint64_t> parse_size(std::string_view text);

}  // namespace tenure::gc::log
