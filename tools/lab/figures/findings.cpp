#include "tools/lab/figures/findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/lab/figures/units.h"

namespace tenure::lab {
namespace {

constexpr double kClearLead = 1.05;  // Less than this is within the noise of one run.

using Field = std::vector<const Run*>;

struct Race {
  const Run& winner;
  const Run& second;
  const Run& last;
  double best;
  double next;
  double worst;

  bool is_level() const { return worst <= best * kClearLead; }
  bool is_close() const { return next <= best * kClearLead; }
};

// The lowest figure wins. Runs without the figure stay out.
std::optional<Race> hold_race(Field field, Figure (*figure)(const Figures&)) {
  auto value = [&](const Run* run) { return figure(run->figures); };
  std::erase_if(field, [&](const Run* run) { return !value(run); });
  if (field.size() < 2) return std::nullopt;
  std::ranges::stable_sort(field, {}, value);
  return Race{*field[0], *field[1], *field.back(), *value(field[0]), *value(field[1]), *value(field.back())};
}

std::string standings(const Race& race, std::string_view won, std::string (*format)(double)) {
  if (race.is_level()) return fmt::format("They are level, at {} to {}.", format(race.best), format(race.worst));
  std::string text = fmt::format("{} {} {}, against {} for {}.", race.winner.name, won, format(race.best),
                                 format(race.worst), race.last.name);
  if (race.is_close()) text += fmt::format(" {} is as good, at {}.", race.second.name, format(race.next));
  return text;
}

std::string times(size_t count) { return count == 1 ? "once" : fmt::format("{} times", count); }

double concurrent_ms(const Run& run) { return run.figures.concurrent.total_ms.value_or(0); }
double paused_ms(const Run& run) { return run.figures.pauses.total_ms.value_or(0); }
double stalled_ms(const Run& run) { return run.figures.stalls.total_ms.value_or(0); }

std::string describe_longest_pause(const Run& run) {
  const Label& label = run.log.labels[std::ranges::max(run.log.pauses, {}, &Event::ms).label];
  std::string cause = label.cause.empty() ? "" : fmt::format(" ({})", label.cause);
  if (label.collects_everything()) {
    return fmt::format("a full collection{}, which visits every live object while the program waits", cause);
  }
  if (label.collects_young())
    return fmt::format("a young collection{}, which takes as long as copying its survivors", cause);
  return label.kind.empty() ? "a safepoint" : fmt::format("its {} pause{}", label.kind, cause);
}

std::string on_longest_pause(const Field& field) {
  auto race =
      hold_race(field, [](const Figures& f) { return f.pauses.count > 0 ? f.pauses.longest_ms : f.pauses.total_ms; });
  if (!race || race->worst == 0) return "";
  std::string text = standings(*race, "paused for at most", format_time);
  if (race->is_level()) return text;
  if (concurrent_ms(race->winner) > paused_ms(race->winner)) {
    text += fmt::format(" {} did {} of its work while the program ran.", race->winner.name,
                        format_time(concurrent_ms(race->winner)));
  }
  return text + fmt::format(" The longest pause of {} was {}.", race->last.name, describe_longest_pause(race->last));
}

std::string on_total_pause(const Field& field) {
  auto race = hold_race(field, [](const Figures& f) { return f.pauses.total_ms; });
  if (!race || race->worst == 0) return "";
  std::string text = standings(*race, "paused for a total of", format_time);
  if (race->is_level()) return text;
  const Figures& won = race->winner.figures;
  const Figures& lost = race->last.figures;
  if (won.pauses.count == 0) return text + " The winner never had to collect.";

  double fewer = static_cast<double>(lost.pauses.count) / static_cast<double>(won.pauses.count);
  text += fewer * fewer > race->worst / race->best
              ? fmt::format(" It won mostly by pausing less often: {} against {}.", times(won.pauses.count),
                            times(lost.pauses.count))
              : fmt::format(" It won mostly by shorter pauses: {} on average against {}.",
                            format_time(race->best / won.pauses.count), format_time(race->worst / lost.pauses.count));
  if (lost.by_kind.size() < 2) return text;
  const PauseGroup& costliest = lost.by_kind.front();
  return text + fmt::format(" {} pauses made up {:.0f}% of the total of {}.", costliest.label.kind,
                            100 * *costliest.durations.total_ms / race->worst, race->last.name);
}

// The length of a log says little of speed: it ends with its last line, and the programs may have differed.
std::string on_throughput(const Field& field) {
  auto race = hold_race(field, [](const Figures& f) {
    return f.throughput_percent && !f.cpu_ms ? Figure(100 - *f.throughput_percent) : std::nullopt;
  });
  if (!race || race->worst == 0) return "";
  std::string text = standings(
      *race, "spent the least of its run in pauses:", [](double share) { return format_amount(share) + "%"; });
  const Run& winner = race->winner;
  if (stalled_ms(winner) <= paused_ms(winner)) return text;
  return text + fmt::format(" That leaves out its stalls, which took {} of its {}.", format_time(stalled_ms(winner)),
                            format_time(*winner.figures.wall_ms));
}

std::string on_wall_time(const Field& field) {
  auto race = hold_race(field, [](const Figures& f) { return f.cpu_ms ? f.wall_ms : std::nullopt; });
  if (!race) return "";
  std::string text = standings(*race, "finished in", format_time);
  if (race->is_level()) return text;
  if (!race->is_close() && race->second.fastest_repeat_ms &&
      race->winner.slowest_repeat_ms >= race->second.fastest_repeat_ms) {
    text += fmt::format(" Its repeats overlap with those of {}, so its lead may be noise.", race->second.name);
  }
  double gap = race->worst - race->best;
  double waited = paused_ms(race->last) + stalled_ms(race->last) - paused_ms(race->winner) - stalled_ms(race->winner);
  if (waited >= gap / 2) {
    return text + fmt::format(" {} spent {} more in pauses and stalls.", race->last.name, format_time(waited));
  }
  text += " Pauses and stalls explain less than half of the gap";
  if (race->winner.vm != race->last.vm) return text + ": these are different VMs, and only HotSpot has a JIT compiler.";
  if (concurrent_ms(race->last) <= concurrent_ms(race->winner)) return text + ": the program itself ran more slowly.";
  return text + fmt::format(": under {} the program also pays for barriers, and runs beside {} of concurrent work.",
                            race->last.name, format_time(concurrent_ms(race->last)));
}

std::string on_cpu_time(const Field& field) {
  auto race = hold_race(field, [](const Figures& f) { return f.cpu_ms; });
  return race ? standings(*race, "used the processors for", format_time) : "";
}

std::string on_memory(const Field& field) {
  auto race = hold_race(field, [](const Figures& f) { return f.peak_memory_mb; });
  return race ? standings(*race, "needed", [](double mb) { return format_amount(mb) + " MB"; }) : "";
}

std::string on_stalls(const Field& field) {
  const Run& worst = **std::ranges::max_element(field, {}, [](const Run* run) { return stalled_ms(*run); });
  const Durations& stalls = worst.figures.stalls;
  if (worst.log.paced_ms > 0) {
    return fmt::format(
        "Under {}, threads waited for {} in all, because the program allocated faster than the collector freed. Of "
        "that, {} was pacing: many short waits that keep memory from running out, which the timeline does not show. "
        "A stall is no pause, but the thread stands just as still.",
        worst.name, format_time(*stalls.total_ms), format_time(worst.log.paced_ms));
  }
  if (stalls.count == 0) return "";
  return fmt::format(
      "Under {}, threads waited for memory {}, for {} in all and up to {} at once, because the program "
      "allocated faster than the collector freed. A stall is no pause, but the thread stands just as still.",
      worst.name, times(stalls.count), format_time(*stalls.total_ms), format_time(*stalls.longest_ms));
}

std::string on_lone_run(const Field& field) {
  const Run& run = *field.front();
  if (field.size() > 1 || run.log.pauses.empty()) return "";
  const Figures& figures = run.figures;
  std::string share = figures.throughput_percent
                          ? fmt::format(", or {}% of the run", format_amount(100 - *figures.throughput_percent))
                          : "";
  return fmt::format("{} paused {}, for {} in all{}. The longest pause, {}, was {}.", run.name,
                     times(figures.pauses.count), format_time(paused_ms(run)), share,
                     format_time(*figures.pauses.longest_ms), describe_longest_pause(run));
}

constexpr std::pair<std::string_view, std::string (*)(const Field&)> kTopics[] = {
    {"Pauses", on_lone_run},          {"Shortest pauses", on_longest_pause}, {"Least time paused", on_total_pause},
    {"Allocation stalls", on_stalls}, {"Best throughput", on_throughput},    {"Fastest", on_wall_time},
    {"Least CPU", on_cpu_time},       {"Least memory", on_memory},
};

// With one run for each heap size, it is the sizes that race.
std::vector<Field> fields_of(const std::vector<Run>& runs) {
  std::vector<Field> fields;
  Field everyone;
  for (const Run& run : runs) {
    if (!run.competes()) continue;
    everyone.push_back(&run);
    auto field = std::ranges::find(fields, run.heap, [](const Field& other) { return other.front()->heap; });
    (field == fields.end() ? fields.emplace_back() : *field).push_back(&run);
  }
  return fields.size() > 1 && fields.size() == everyone.size() ? std::vector<Field>(1, everyone) : fields;
}

}  // namespace

std::vector<Finding> find_winners(const std::vector<Run>& runs) {
  std::vector<Finding> findings;
  std::vector<Field> fields = fields_of(runs);
  for (const Field& field : fields) {
    std::string heap = fields.size() > 1 ? " at " + field.front()->heap : "";
    for (auto [topic, write] : kTopics) {
      if (std::string text = write(field); !text.empty()) findings.push_back({std::string(topic) + heap, text});
    }
  }
  return findings;
}

}  // namespace tenure::lab
