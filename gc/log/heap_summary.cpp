#include "gc/log/heap_summary.h"

#include <fmt/core.h>

namespace tenure::gc::log {
namespace {

size_t percent_used(const SpaceSnapshot& space) { return space.capacity == 0 ? 0 : space.used * 100 / space.capacity; }

// Parallel has spacing of its own.
std::string parallel_space_summary(const SpaceSnapshot& space) {
  return fmt::format("  {:4} space {}K, {}% used [{:#018x},{:#018x},{:#018x})",
                     space.name == "the" ? "object" : space.name, space.capacity >> 10, percent_used(space),
                     space.begin, space.top, space.end);
}

std::string space_summary(const SpaceSnapshot& space) {
  std::string figures = fmt::format("space {}K, {:3}% used [{:#018x}, {:#018x}", space.capacity >> 10,
                                    percent_used(space), space.begin, space.top);
  if (space.name != "the") return fmt::format("  {:4} {}, {:#018x})", space.name, figures, space.end);
  // The tenured space has one more address: where the next 512-byte card begins.
  return fmt::format("   the {}, {:#018x}, {:#018x})", figures, (space.top | 511) + 1, space.end);
}

}  // namespace

std::vector<std::string> heap_summary(const HeapSnapshot& heap) {
  const bool is_parallel = !heap.generations.empty() && heap.generations.front().name == "PSYoungGen";
  std::vector<std::string> lines;
  for (const GenerationSnapshot& generation : heap.generations) {
    lines.push_back(fmt::format(" {:{}} total {}K, used {}K [{:#018x}, {:#018x}, {:#018x})", generation.title,
                                is_parallel ? 15 : 20, generation.capacity >> 10, generation.used >> 10,
                                generation.begin, generation.committed_end, generation.reserved_end));
    for (const SpaceSnapshot& space : generation.spaces) {
      lines.push_back(is_parallel ? parallel_space_summary(space) : space_summary(space));
    }
  }
  return lines;
}

}  // namespace tenure::gc::log
