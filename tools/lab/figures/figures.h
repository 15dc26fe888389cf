#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/lab/figures/utilisation.h"
#include "tools/lab/log/gc_log.h"

namespace tenure::lab {

// Missing where the log cannot tell. That is never the same as zero.
using Figure = std::optional<double>;

struct Durations {
  size_t count = 0;
  Figure total_ms;
  Figure median_ms;
  Figure p99_ms;
  Figure longest_ms;
};

struct PauseGroup {
  Label label;
  Durations durations;
};

// What the operating system says of a run that we started.
struct ProcessUse {
  double wall_ms;
  double cpu_ms;
  double peak_bytes;
};

struct Figures {
  Durations pauses;
  std::vector<PauseGroup> by_kind;   // The costliest first.
  std::vector<PauseGroup> by_cause;  // Each kind's causes.
  Durations nested_pauses;
  Durations concurrent;
  Durations stalls;
  Durations relocation_stalls;
  Durations safepoints;

  Figure wall_ms;
  Figure throughput_percent;
  Figure cpu_ms;
  Figure gc_cpu_ms;
  Figure peak_memory_mb;
  Figure peak_heap_mb;
  Figure heap_capacity_mb;
  Figure allocated_mb_per_s;
  Figure promoted_mb_per_s;
  std::vector<UtilisationPoint> utilisation;

  Figure utilisation_at(double window_ms) const;
};

Figures compute_figures(const GcLog& log, const std::optional<ProcessUse>& process);

// Nearest rank: the shortest that this share of them does not exceed. Reorders them; there must be one at least.
double percentile(std::span<double> durations, double share);

std::vector<double> durations_of(std::span<const Event> events);

}  // namespace tenure::lab
