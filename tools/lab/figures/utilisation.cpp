#include "tools/lab/figures/utilisation.h"

#include <algorithm>
#include <iterator>

namespace tenure::lab {

// Any window can slide until it begins where a stop does, without getting better. So only those are tried.
double minimum_utilisation(std::span<const Event> stops, double window_ms) {
  double worst = 0;
  double whole = 0;  // The stops from `first` up to `next` lie wholly in the window.
  for (size_t first = 0, next = 0; first < stops.size(); ++first) {
    double end = stops[first].start_ms + window_ms;
    while (next < stops.size() && stops[next].end_ms() <= end) whole += stops[next++].ms;
    if (next == first) return 0;
    double partial = next < stops.size() ? std::max(end - stops[next].start_ms, 0.0) : 0;
    worst = std::max(worst, whole + partial);
    whole -= stops[first].ms;
  }
  return 100 * std::max(1 - worst / window_ms, 0.0);
}

std::vector<UtilisationPoint> utilisation_curve(std::span<const Event> stops, double run_ms,
                                                std::span<const double> steps) {
  std::vector<UtilisationPoint> curve;
  for (double decade = 1;; decade *= 10) {
    for (double step : steps) {
      double window = std::min(decade * step, run_ms);
      curve.push_back({window, minimum_utilisation(stops, window)});
      if (window == run_ms) return curve;
    }
  }
}

std::vector<Event> union_of(std::span<const Event> first, std::span<const Event> second) {
  std::vector<Event> all;
  std::ranges::merge(first, second, std::back_inserter(all), {}, &Event::start_ms, &Event::start_ms);
  std::vector<Event> joined;
  for (const Event& event : all) {
    if (joined.empty() || event.start_ms > joined.back().end_ms()) {
      joined.push_back(event);
    } else {
      joined.back().ms = std::max(joined.back().ms, event.end_ms() - joined.back().start_ms);
    }
  }
  return joined;
}

}  // namespace tenure::lab
