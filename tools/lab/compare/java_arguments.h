#pragma once

#include <string>
#include <vector>

namespace tenure::lab {

// A java command's arguments:   -Xss1m -cp out   Main   input.txt
//                               options          main   arguments
struct JavaArguments {
  std::vector<std::string> options;
  std::string main;  // A class, a source file, or what follows -jar. Empty if an @argfile may hold it.
  std::vector<std::string> arguments;

  // Takes a jar without its -jar too. Throws Error if no program is named.
  static JavaArguments parse(const std::vector<std::string>& words);

  bool is_source() const { return main.ends_with(".java"); }
  std::string take_class_path();  // Removes the options that set it. Without any, the VM's default.
  std::vector<std::string> words() const;
};

}  // namespace tenure::lab
