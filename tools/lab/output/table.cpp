#include "tools/lab/output/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/lab/figures/units.h"

namespace tenure::lab {
namespace {

constexpr std::string_view kPauses = "Pauses";
constexpr std::string_view kTime = "Time";
constexpr std::string_view kMemory = "Memory";

template <Figure Figures::*figure>
Figure figure_of(const Run& run) {
  return run.figures.*figure;
}

template <Durations Figures::*events, Figure Durations::*figure>
Figure duration_of(const Run& run) {
  return run.figures.*events.*figure;
}

template <Durations Figures::*events>
Figure count_of(const Run& run) {
  const Durations& durations = run.figures.*events;
  return durations.total_ms ? Figure(durations.count) : std::nullopt;
}

template <int window_ms>
Figure utilisation_of(const Run& run) {
  return run.figures.utilisation_at(window_ms);
}

Figure spread_of(const Run& run) {
  return run.slowest_repeat_ms ? Figure(*run.slowest_repeat_ms - *run.fastest_repeat_ms) : std::nullopt;
}

using enum Unit;
using enum Best;

constexpr Column kColumns[] = {
    {kPauses, "pause_count", "Count", "Times that every thread of the program was stopped", kCount, kNeither,
     count_of<&Figures::pauses>},
    {kPauses, "pause_total_ms", "Total", "All pauses together", kMilliseconds, kLowest,
     duration_of<&Figures::pauses, &Durations::total_ms>},
    {kPauses, "pause_median_ms", "Median", "Half of the pauses were shorter", kMilliseconds, kLowest,
     duration_of<&Figures::pauses, &Durations::median_ms>},
    {kPauses, "pause_p99_ms", "p99", "99 pauses in 100 were no longer", kMilliseconds, kLowest,
     duration_of<&Figures::pauses, &Durations::p99_ms>},
    {kPauses, "pause_longest_ms", "Longest", "The longest pause", kMilliseconds, kLowest,
     duration_of<&Figures::pauses, &Durations::longest_ms>},
    {kPauses, "stall_count", "Stalls", "Times that a thread waited for free memory. These are not pauses", kCount,
     kNeither, count_of<&Figures::stalls>},
    {kPauses, "stall_total_ms", "Stalled", "All allocation stalls and pacing together", kMilliseconds, kNeither,
     duration_of<&Figures::stalls, &Durations::total_ms>},
    {"", "stall_longest_ms", "", "", kMilliseconds, kNeither, duration_of<&Figures::stalls, &Durations::longest_ms>},
    {kPauses, "concurrent_total_ms", "Concurrent", "The collector's phases that ran beside the program", kMilliseconds,
     kNeither, duration_of<&Figures::concurrent, &Durations::total_ms>},

    {kTime, "wall_ms", "Wall", "The length of the run, or else of its log", kMilliseconds, kLowest,
     figure_of<&Figures::wall_ms>},
    {kTime, "wall_spread_ms", "Spread", "From the fastest repeat to the slowest", kMilliseconds, kNeither, spread_of},
    {kTime, "cpu_ms", "CPU", "User and system time of all threads", kMilliseconds, kLowest,
     figure_of<&Figures::cpu_ms>},
    {"", "gc_cpu_ms", "", "", kMilliseconds, kNeither, figure_of<&Figures::gc_cpu_ms>},
    {kTime, "throughput_percent", "Throughput", "The share of the run outside pauses", kPercent, kHighest,
     figure_of<&Figures::throughput_percent>},
    {kTime, "mmu_10ms_percent", "MMU 10ms", "The program's share of its worst 10 ms", kPercent, kHighest,
     utilisation_of<10>},
    {kTime, "mmu_100ms_percent", "MMU 100ms", "The program's share of its worst 100 ms", kPercent, kHighest,
     utilisation_of<100>},
    {"", "mmu_1s_percent", "", "", kPercent, kNeither, utilisation_of<1000>},

    {kMemory, "peak_memory_mb", "Process peak", "The most memory that the process held", kMegabytes, kLowest,
     figure_of<&Figures::peak_memory_mb>},
    {kMemory, "peak_heap_mb", "Heap peak", "The most that the heap held, live or dead", kMegabytes, kNeither,
     figure_of<&Figures::peak_heap_mb>},
    {kMemory, "heap_capacity_mb", "Heap size", "The largest that the heap became", kMegabytes, kNeither,
     figure_of<&Figures::heap_capacity_mb>},
    {kMemory, "allocation_mb_per_s", "Allocation", "New objects", kMegabytesPerSecond, kNeither,
     figure_of<&Figures::allocated_mb_per_s>},
    {kMemory, "promotion_mb_per_s", "Promotion", "Objects that young collections moved to the old generation",
     kMegabytesPerSecond, kNeither, figure_of<&Figures::promoted_mb_per_s>},
};

std::string format_figure(Figure value, Unit unit) {
  if (!value) return "-";
  switch (unit) {
    case kCount: return fmt::format("{:.0f}", *value);
    case kMilliseconds: return *value == 0 ? "none" : format_time(*value);
    case kPercent: return fmt::format("{:.{}f}%", *value, *value > 99.9 && *value < 100 ? 2 : 1);
    case kMegabytes: return format_amount(*value) + " MB";
    case kMegabytesPerSecond: return format_amount(*value) + " MB/s";
  }
  return "";
}

// Better than some other run's, and worse than none.
bool is_best_in(const Column& column, const Run& run, const std::vector<Run>& runs) {
  Figure value = column.value(run);
  if (!value || column.best == kNeither || (column.key == "wall_ms" && !run.process)) return false;
  bool beats_one = false;
  for (const Run& other : runs) {
    Figure rival = other.competes() && other.heap == run.heap ? column.value(other) : std::nullopt;
    if (!rival || rival == value) continue;
    if ((rival < value) == (column.best == kLowest)) return false;
    beats_one = true;
  }
  return beats_one;
}

}  // namespace

std::span<const Column> all_columns() { return kColumns; }

std::vector<Table> lay_out_tables(const std::vector<Run>& runs) {
  std::vector<Table> tables;
  for (std::string_view title : {kPauses, kTime, kMemory}) {
    Table table{title, {}, {}};
    for (const Column& column : kColumns) {
      auto has_figure = [&](const Run& run) { return run.competes() && column.value(run); };
      if (column.table == title && (title == kPauses || std::ranges::any_of(runs, has_figure))) {
        table.columns.push_back(&column);
      }
    }
    for (const Run& run : runs) {
      if (!run.competes()) {
        if (run.is_shown && title == kPauses) table.rows.push_back({&run, {}});
        continue;
      }
      Row& row = table.rows.emplace_back(Row{&run, {}});
      for (const Column* column : table.columns) {
        row.cells.push_back({format_figure(column->value(run), column->unit), is_best_in(*column, run, runs)});
      }
    }
    if (!table.columns.empty()) tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace tenure::lab
