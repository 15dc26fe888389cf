#include "gc/log/decorators.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <ctime>

#include "gc/log/error.h"
#include "gc/log/option_text.h"
#include "platform/thread.h"

namespace tenure::gc::log {
namespace {

// 2027-01-02T09:27:34.768+0100
std::string iso_8601(const Stamp& stamp, tm* (*break_down)(const time_t*, tm*)) {
  time_t seconds = stamp.epoch_nanos / 1'000'000'000;
  tm time{};
  break_down(&seconds, &time);
  char date[32];
  char zone[8];
  strftime(date, sizeof date, "%FT%T", &time);
  strftime(zone, sizeof zone, "%z", &time);
  return fmt::format("{}.{:03}{}", date, stamp.epoch_nanos / 1'000'000 % 1000, zone);
}

std::string host_name(const Stamp&) {
  char name[HOST_NAME_MAX + 1] = {};
  gethostname(name, HOST_NAME_MAX);
  return name;
}

struct Decorator {
  std::string_view name, abbreviation;
  std::string (*text)(const Stamp&);

  bool answers_to(std::string_view word) const { return same_word(word, name) || same_word(word, abbreviation); }
};

constexpr Decorator kDecorators[] = {
    {"time", "t", [](const Stamp& s) { return iso_8601(s, localtime_r); }},
    {"utctime", "utc", [](const Stamp& s) { return iso_8601(s, gmtime_r); }},
    {"uptime", "u", [](const Stamp& s) { return fmt::format("{:.3f}s", s.uptime_nanos / 1e9); }},
    {"timemillis", "tm", [](const Stamp& s) { return fmt::format("{}ms", s.epoch_nanos / 1'000'000); }},
    {"uptimemillis", "um", [](const Stamp& s) { return fmt::format("{}ms", s.uptime_nanos / 1'000'000); }},
    {"timenanos", "tn", [](const Stamp& s) { return fmt::format("{}ns", s.monotonic_nanos); }},
    {"uptimenanos", "un", [](const Stamp& s) { return fmt::format("{}ns", s.uptime_nanos); }},
    {"hostname", "hn", host_name},
    {"pid", "p", [](const Stamp&) { return std::to_string(platform::is_seeded() ? 1 : getpid()); }},
    {"tid", "ti", [](const Stamp&) { return std::to_string(platform::thread_id()); }},
    {"level", "l", [](const Stamp& s) { return std::string(kLevelNames[static_cast<size_t>(s.level)]); }},
    {"tags", "tg", [](const Stamp& s) { return std::string(s.tags.name()); }},
};

}  // namespace

Decorators::Decorators(std::string_view list) {
  if (same_word(list, "none")) return;
  auto words = split(list.empty() ? "uptime,level,tags" : list, ',');
  for (const Decorator& decorator : kDecorators) {
    if (std::erase_if(words, [&](std::string_view word) { return decorator.answers_to(word); }) > 0) {
      columns_.push_back({decorator.text});
    }
  }
  if (!words.empty()) throw Error(fmt::format("Invalid decorator '{}'. The decorators are {}.", words.front(), help()));
}

std::string Decorators::help() {
  std::string names;
  for (const Decorator& decorator : kDecorators)
    names += fmt::format("{} ({}), ", decorator.name, decorator.abbreviation);
  return names + "or none";
}

std::string Decorators::prefix(const Stamp& stamp) {
  std::string prefix;
  for (Column& column : columns_) {
    std::string text = column.text(stamp);
    column.width = std::max(column.width, text.size());
    prefix += fmt::format("[{:<{}}]", text, column.width);
  }
  if (!prefix.empty()) prefix += ' ';
  return prefix;
}

}  // namespace tenure::gc::log
