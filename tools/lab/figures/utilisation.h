#pragma once

#include <span>
#include <vector>

#include "tools/lab/log/gc_log.h"

namespace tenure::lab {

struct UtilisationPoint {
  double window_ms;
  double percent;
};

// Minimum mutator utilisation (Cheng and Blelloch, PLDI 2001): the program's share of the worst window of this length.
// The stops are in order, and do not overlap.
double minimum_utilisation(std::span<const Event> stops, double window_ms);

// For windows from 1 ms to the whole run, at each of the steps in every power of ten.
std::vector<UtilisationPoint> utilisation_curve(std::span<const Event> stops, double run_ms,
                                                std::span<const double> steps);

// The times at which either list has an event.
std::vector<Event> union_of(std::span<const Event> first, std::span<const Event> second);

}  // namespace tenure::lab
