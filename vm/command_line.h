#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vm/configuration.h"
#include "vm/environment.h"
#include "vm/flag.h"

namespace tenure::vm {

// Reads options as java does, a later one overriding an earlier:
//
//   JAVA_TOOL_OPTIONS   JDK_JAVA_OPTIONS   the command line, with @files, up to the main class   _JAVA_OPTIONS
class CommandLine {
 public:
  explicit CommandLine(Environment environment);
  CommandLine(const CommandLine&) = delete;  // The flags point into the configuration.
  CommandLine& operator=(const CommandLine&) = delete;

  void parse(const std::vector<std::string>& arguments);  // Throws UsageError.

  Configuration& configuration() { return configuration_; }
  const std::vector<Flag>& flags() const { return flags_; }

 private:
  struct Word {
    std::string text;
    bool from_file = false;
  };
  struct Match {
    Flag* flag = nullptr;
    std::string_view name;
    std::optional<std::string_view> value;  // Nothing when the next word is the value.
  };

  void read_variable(const char* name, std::string_view announcement);
  void read_options(const std::vector<std::string>& arguments);
  std::optional<std::string> next_word();
  Match match(std::string_view word);
  void read_option(const std::string& word);
  void apply(Flag& flag, std::string_view name, std::string_view value, const std::string& typed);

  void refuse_unknown_options() const;
  bool names_source_file() const;
  void hand_to_source_launcher();
  void choose_collector();
  void warn_of_ignored_flags();

  Environment environment_;
  Configuration configuration_;
  std::vector<Flag> flags_;

  std::deque<Word> words_;  // Not read yet.
  std::vector<std::string> unknown_;
  std::vector<std::string> chosen_collectors_, refused_collectors_;
  std::vector<std::pair<const Flag*, std::string>> given_;  // Each name once, in order.
};

}  // namespace tenure::vm
