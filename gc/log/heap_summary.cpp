#include "gc/log/heap_summary.h"

#include <fmt/core.h>

namespace tenure::gc::log {
namespace {

std::string space_summary(const SpaceSnapshot& space) {
  size_t percent = space.capacity == 0 ? 0 : space.used * 100 / space.capacity;
  std::string figures =
      fmt::format("space {}K, {:3}% used [{:#018x}, {:#018x}", space.capacity >> 10, percent, space.begin, space.top);
  if (space.name != "the") return fmt::format("  {:4} {}, {:#018x})", space.name, figures, space.end);
  // The tenured space has one more address: where the next 512-byte card begins.
  return fmt::format("   the {}, {:#018x}, {:#018x})", figures, (space.top | 511) + 1, space.end);
}

}  // namespace

std::vector<std::string> heap_summary(const HeapSnapshot& heap) {
  std::vector<std::string> lines;
  for (const GenerationSnapshot& generation : heap.generations) {
    lines.push_back(fmt::format(" {:20} total {}K, used {}K [{:#018x}, {:#018x}, {:#018x})", generation.title,
                                generation.capacity >> 10, generation.used >> 10, generation.begin,
                                generation.committed_end, generation.reserved_end));
    for (const SpaceSnapshot& space : generation.spaces) lines.push_back(space_summary(space));
  }
  return lines;
}

}  // namespace tenure::gc::log
