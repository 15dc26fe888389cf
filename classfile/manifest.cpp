#include "classfile/manifest.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "classfile/error.h"

namespace tenure::classfile {
namespace {

std::string attribute_key(std::string_view name) {
  std::string key(name);
  for (char& c : key) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return key;
}

// Lines end in CRLF, LF or CR.
std::string_view take_physical_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

// A line that starts with a space continues the one before, perhaps in the middle of a character.
std::string take_logical_line(std::string_view& text) {
  std::string line(take_physical_line(text));
  while (!line.empty() && text.starts_with(' ')) line += take_physical_line(text).substr(1);
  return line;
}

}  // namespace

Manifest::Manifest(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Section* section = &main_;
  while (!text.empty()) {
    std::string line = take_logical_line(text);
    if (line.empty()) {
      section = nullptr;
      continue;
    }
    size_t colon = line.find(": ");
    if (colon == 0 || colon == std::string::npos) format_error("manifest line \"{:.80}\" is not \"Name: value\"", line);
    std::string key = attribute_key(line.substr(0, colon));
    std::string value = line.substr(colon + 2);
    if (section != nullptr) {
      (*section)[key] = std::move(value);
    } else if (key == "name") {
      section = &entries_[value];
    } else {
      format_error("manifest line \"{:.80}\" follows a blank line, but is not a Name", line);
    }
  }
}

std::optional<std::string> Manifest::main_attribute(std::string_view name) const {
  auto found = main_.find(attribute_key(name));
  if (found == main_.end()) return std::nullopt;
  return found->second;
}

std::optional<std::string> Manifest::attribute(std::string_view entry, std::string_view name) const {
  if (auto section = entries_.find(entry); section != entries_.end()) {
    if (auto found = section->second.find(attribute_key(name)); found != section->second.end()) return found->second;
  }
  return main_attribute(name);
}

bool Manifest::any_section_has(std::string_view name) const {
  std::string key = attribute_key(name);
  return main_.contains(key) ||
         std::any_of(entries_.begin(), entries_.end(), [&](const auto& entry) { return entry.second.contains(key); });
}

}  // namespace tenure::classfile
