#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace tenure::runtime {

// What the command line says to the runtime.
struct Settings {
  std::string java_home;
  // -D and what other options mean to the class library: java.class.path (wildcards expanded), sun.java.command,
  // jdk.module.*, sun.nio.MaxDirectMemorySize. The last of a name wins.
  std::vector<std::pair<std::string, std::string>> properties;
  std::vector<std::string> vm_arguments;  // For RuntimeMXBean.getInputArguments().

  // What to run: a class as the user typed it, a jar, or "module[/class]".
  enum class Launch { kClass, kJar, kModule };
  Launch launch = Launch::kClass;
  std::string main;
  std::vector<std::string> arguments;

  // -ea:name and -da:name in order, with the name as typed: "a.B", "a...", "...".
  std::vector<std::pair<std::string, bool>> assertion_rules;
  bool user_assertions = false, system_assertions = false;

  size_t thread_stack_bytes = size_t{1} << 20;  // -Xss
  int max_java_stack_trace_depth = 1024;
  bool show_code_details_in_exception_messages = true;
  bool use_call_site_shortcuts = true;  // For lambdas, string concatenation and record methods.
  bool verify_classes = true;
  bool enable_preview = false;

  bool heap_dump_on_out_of_memory = false, exit_on_out_of_memory = false;
  std::string heap_dump_path;  // A file or a folder. Empty means the current folder.
  // For -verbose:class. Called by the thread that defined the class, and must not poll.
  std::function<void(const std::string& name, const std::string& source)> on_class_load;
};

}  // namespace tenure::runtime
