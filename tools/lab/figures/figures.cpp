#include "tools/lab/figures/figures.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace tenure::lab {
namespace {

constexpr double kMegabyte = 1 << 20;
constexpr double kWindowSteps[] = {1, 2, 5};

Durations summarise(std::vector<double> ms) {
  if (ms.empty()) return {0, 0.0, {}, {}, {}};
  double total = std::accumulate(ms.begin(), ms.end(), 0.0);
  double median = percentile(ms, 0.5);
  if (ms.size() % 2 == 0) median = (median + *std::min_element(ms.begin() + ms.size() / 2, ms.end())) / 2;
  return {ms.size(), total, median, percentile(ms, 0.99), std::ranges::max(ms)};
}

std::vector<PauseGroup> group_pauses(const GcLog& log, bool with_causes) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<double>> groups;
  std::vector<std::vector<double>*> group_of_label(log.labels.size());
  for (const Event& pause : log.pauses) {
    std::vector<double>*& group = group_of_label[pause.label];
    const Label& label = log.labels[pause.label];
    if (!group) group = &groups[{label.kind, with_causes ? label.cause : std::string_view()}];
    group->push_back(pause.ms);
  }
  std::vector<PauseGroup> result;
  result.reserve(groups.size());
  for (auto& [key, ms] : groups) {
    result.push_back({{std::string(key.first), std::string(key.second)}, summarise(std::move(ms))});
  }
  std::ranges::stable_sort(result, std::greater(), [](const PauseGroup& group) { return *group.durations.total_ms; });
  return result;
}

Figure in_megabytes(Figure bytes) { return bytes ? Figure(*bytes / kMegabyte) : std::nullopt; }

// Nothing is known of what was allocated after the last collection, so a rate ends there.
Figure rate_of(Figure bytes, const GcLog& log) {
  if (!bytes || !log.span_ms || log.heap.empty() || log.heap.back().time_ms <= 0) return std::nullopt;
  return *bytes / kMegabyte / (log.heap.back().time_ms / 1000);
}

}  // namespace

double percentile(std::span<double> durations, double share) {
  auto rank = static_cast<size_t>(std::ceil(share * static_cast<double>(durations.size()) - 1e-9));
  auto place = durations.begin() + (std::clamp<size_t>(rank, 1, durations.size()) - 1);
  std::nth_element(durations.begin(), place, durations.end());
  return *place;
}

std::vector<double> durations_of(std::span<const Event> events) {
  std::vector<double> ms(events.size());
  std::ranges::transform(events, ms.begin(), &Event::ms);
  return ms;
}

Figure Figures::utilisation_at(double window_ms) const {
  auto point = std::ranges::find(utilisation, window_ms, &UtilisationPoint::window_ms);
  return point == utilisation.end() ? Figure() : point->percent;
}

Figures compute_figures(const GcLog& log, const std::optional<ProcessUse>& process) {
  Figures figures;
  if (!log.hides_pauses) figures.pauses = summarise(durations_of(log.pauses));
  if (!log.hides_concurrent_phases) figures.concurrent = summarise(durations_of(log.concurrent_phases));
  figures.by_kind = group_pauses(log, false);
  figures.by_cause = group_pauses(log, true);
  figures.nested_pauses = summarise(durations_of(log.nested_pauses));
  if (!log.hides_stalls) {
    figures.stalls = summarise(durations_of(log.allocation_stalls));
    figures.stalls.total_ms = figures.stalls.total_ms.value_or(0) + log.paced_ms;
    figures.relocation_stalls = summarise(durations_of(log.relocation_stalls));
  }
  if (!log.safepoints.empty()) figures.safepoints = summarise(durations_of(log.safepoints));

  figures.wall_ms = log.span_ms;
  if (process) figures.peak_memory_mb = in_megabytes(process->peak_bytes);
  if (process && !log.has_virtual_times) {
    figures.wall_ms = process->wall_ms;
    figures.cpu_ms = process->cpu_ms;
  }
  if (figures.wall_ms > 0 && figures.pauses.total_ms) {
    figures.throughput_percent = 100 * std::max(1 - *figures.pauses.total_ms / *figures.wall_ms, 0.0);
    if (log.span_ms) figures.utilisation = utilisation_curve(log.pauses, *figures.wall_ms, kWindowSteps);
  }
  figures.gc_cpu_ms = log.gc_cpu_ms;
  if (!log.heap.empty()) {
    figures.peak_heap_mb = in_megabytes(std::ranges::max(log.heap, {}, &HeapPoint::used_bytes).used_bytes);
  }
  figures.heap_capacity_mb = in_megabytes(log.capacity_bytes);
  figures.allocated_mb_per_s = rate_of(log.allocated_bytes, log);
  figures.promoted_mb_per_s = rate_of(log.promoted_bytes, log);
  return figures;
}

}  // namespace tenure::lab
