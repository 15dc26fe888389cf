#include "vm/argument_text.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "vm/text_file.h"
#include "vm/usage_error.h"

namespace tenure::vm {
namespace {

constexpr std::string_view kBlanks = " \t\f\v\r\n";
constexpr std::string_view kLineEnds = "\r\n";

// Collects arguments a character at a time. An empty pair of quotes is an argument too.
class ArgumentCollector {
 public:
  bool in_quotes() const { return quote_ != 0; }
  void append(char c) { (current_ ? *current_ : current_.emplace()) += c; }

  void take(char c) {
    if (!in_quotes() && (c == '"' || c == '\'')) {
      quote_ = c;
      if (!current_) current_.emplace();
    } else if (in_quotes() && c == quote_) {
      quote_ = 0;
    } else if (!in_quotes() && kBlanks.find(c) != std::string_view::npos) {
      end_argument();
    } else {
      append(c);
    }
  }

  void end_argument() {
    if (current_) arguments_.push_back(*std::exchange(current_, std::nullopt));
    quote_ = 0;
  }

  std::vector<std::string> finish() {
    end_argument();
    return std::move(arguments_);
  }

 private:
  std::vector<std::string> arguments_;
  std::optional<std::string> current_;
  char quote_ = 0;
};

char unescaped(char c) {
  size_t index = std::string_view("nrtf").find(c);
  return index == std::string_view::npos ? c : "\n\r\t\f"[index];
}

}  // namespace

std::vector<std::string> split_argument_file(std::string_view text) {
  ArgumentCollector arguments;
  auto skip_to = [&](size_t position) { text.remove_prefix(std::min(position, text.size())); };
  while (!text.empty()) {
    char c = text.front();
    text.remove_prefix(1);
    if (kLineEnds.find(c) != std::string_view::npos) {
      arguments.end_argument();
    } else if (c == '#' && !arguments.in_quotes()) {
      skip_to(text.find_first_of(kLineEnds));
    } else if (c != '\\' || !arguments.in_quotes()) {
      arguments.take(c);
    } else if (text.empty() || kLineEnds.find(text.front()) != std::string_view::npos) {
      skip_to(text.find_first_not_of(kBlanks));
    } else {
      arguments.append(unescaped(text.front()));
      text.remove_prefix(1);
    }
  }
  return arguments.finish();
}

std::vector<std::string> read_argument_file(const std::string& path) {
  return split_argument_file(read_text_file(path, "argument file"));
}

std::vector<std::string> split_variable(std::string_view name, std::string_view text) {
  ArgumentCollector arguments;
  for (char c : text) arguments.take(c);
  if (arguments.in_quotes()) throw UsageError("Unmatched quote in environment variable {}.", name);
  return arguments.finish();
}

}  // namespace tenure::vm
