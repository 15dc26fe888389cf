#include "tools/lab/figures/units.h"

#include <fmt/core.h>

namespace tenure::lab {

std::string format_amount(double value) {
  int decimals = value == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : value >= 0.9995 ? 2 : 3;
  return fmt::format("{:.{}f}", value, decimals);
}

std::string format_time(double ms) { return ms < 1000 ? format_amount(ms) + " ms" : format_amount(ms / 1000) + " s"; }

}  // namespace tenure::lab
