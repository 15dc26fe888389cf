#include "vm/reports.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "gc/log/option_text.h"

namespace tenure::vm {
namespace {

constexpr std::string_view kSynopsis = R"(Usage: tenure [options] <main class> [arguments]
       tenure [options] -jar <jar file> [arguments]
       tenure [options] -m <module>[/<main class>] [arguments]

An argument @<file> stands for the arguments in that file. A <size> is in bytes, or ends in k, m, g or t.
-XX:+Name turns a switch on and -XX:-Name turns it off. Defaults are in brackets.
)";

std::string synopsis_of(const Flag& flag) {
  std::string text;
  for (std::string_view name : gc::log::split(flag.names, ' '))
    text.append(text.empty() ? "" : ", ").append(flag.spelling(name));
  if (flag.form == Flag::Form::kColon) return fmt::format("{}[:{}]", text, flag.operand);
  return fmt::format("{}{}{}", text, flag.form == Flag::Form::kSeparate ? " " : "", flag.operand);
}

std::string default_of(const Flag& flag) {
  std::string value = flag.current_value();
  if (value.empty() || value == "0" || value == "false" || flag.form == Flag::Form::kAlone) return "";
  if (flag.operand == "<size>") value = size_text(std::stoull(value));
  return fmt::format(" [{}]", value == "true" ? "on" : value);
}

}  // namespace

std::string help_text(std::span<const gc::CollectorInfo> collectors) {
  Configuration defaults;
  constexpr size_t kColumn = 40;
  std::string text(kSynopsis);
  std::string_view section;
  for (const Flag& flag : flag_table(defaults, collectors)) {
    if (flag.help.empty()) continue;
    if (flag.section != section) text += fmt::format("\n{}\n", section = flag.section);
    std::string synopsis = synopsis_of(flag);
    if (synopsis.size() > kColumn) text += fmt::format("  {}\n", std::exchange(synopsis, ""));
    text += fmt::format("  {:{}}  {}{}\n", synopsis, kColumn, flag.help, default_of(flag));
  }
  return text + "\nHotSpot's flags for its compilers and class data sharing are accepted, and mean nothing here.\n";
}

std::string flag_values_text(std::span<const Flag> flags, const Configuration& configuration) {
  std::map<std::string_view, std::string> lines;
  for (const Flag& flag : flags) {
    bool is_collector = std::holds_alternative<Flag::Collector>(flag.effect) && !flag.help.empty();
    if (!flag.is_xx() || (flag.type_name().empty() && !is_collector)) continue;
    std::string value =
        is_collector ? fmt::format("{}", flag.names == configuration.collector->flag) : flag.current_value();
    bool worked_out = is_collector ? value == "true" : flag.names == "InitialHeapSize" || flag.names == "MaxHeapSize";
    lines[flag.names] = fmt::format("{:>9} {:40} = {:30} {:>20} {{{}}}\n", is_collector ? "bool" : flag.type_name(),
                                    flag.names, value, "{product}",
                                    flag.given   ? "command line"
                                    : worked_out ? "ergonomic"
                                                 : "default");
  }
  std::string text = "[Global flags]\n";
  for (const auto& [name, line] : lines) text += line;
  return text;
}

// Build tools read the Java version from the first line, so it is as java writes it.
std::string version_text(const Jdk& jdk, const Configuration& configuration) {
  std::string version = configuration.answer_on_stdout ? jdk.version : fmt::format("version \"{}\"", jdk.version);
  return fmt::format(
      "openjdk {} {}\nOpenJDK Runtime Environment (build {})\ntenure 64-Bit VM (build {}, interpreted mode, {} "
      "collector)\n",
      version, jdk.date, jdk.runtime_version, TENURE_VERSION, configuration.collector->name);
}

}  // namespace tenure::vm
