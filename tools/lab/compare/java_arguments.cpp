#include "tools/lab/compare/java_arguments.h"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "tools/lab/error.h"

namespace tenure::lab {
namespace {

bool sets_class_path(std::string_view option) {
  return option == "-cp" || option == "-classpath" || option == "--class-path";
}

bool takes_next_word(std::string_view option) {
  constexpr std::string_view kOthers[] = {"-p",          "--module-path", "--add-modules", "--add-exports",
                                          "--add-opens", "--add-reads",   "--source",      "--jdk"};
  return sets_class_path(option) || std::ranges::find(kOthers, option) != std::end(kOthers);
}

}  // namespace

JavaArguments JavaArguments::parse(const std::vector<std::string>& words) {
  JavaArguments java;
  bool has_argfile = false;
  auto word = words.begin();
  for (; word != words.end() && (word->starts_with('-') || word->starts_with('@')); ++word) {
    has_argfile |= word->starts_with('@');
    java.options.push_back(*word);
    if (takes_next_word(*word) && word + 1 != words.end()) java.options.push_back(*++word);
  }
  if (word == words.end()) {
    if (has_argfile) return java;
    throw Error("name a main class, a jar or a .java file after --, as in: tenure-lab compare -- -cp out Main");
  }
  java.main = *word;
  java.arguments.assign(word + 1, words.end());
  if (java.main.ends_with(".jar") && std::ranges::count(java.options, "-jar") == 0) java.options.emplace_back("-jar");
  return java;
}

std::string JavaArguments::take_class_path() {
  const char* inherited = std::getenv("CLASSPATH");
  std::string path = inherited ? inherited : ".";
  for (auto option = options.begin(); option != options.end();) {
    if (sets_class_path(*option)) {
      path = option[1];
      option = options.erase(option, option + 2);
    } else if (option->starts_with("--class-path=")) {
      path = option->substr(option->find('=') + 1);
      option = options.erase(option);
    } else {
      ++option;
    }
  }
  return path;
}

std::vector<std::string> JavaArguments::words() const {
  std::vector<std::string> all = options;
  if (!main.empty()) all.push_back(main);
  all.insert(all.end(), arguments.begin(), arguments.end());
  return all;
}

}  // namespace tenure::lab
