#include "gc/parallel/parallel_sizes.h"

namespace tenure::gc {

uint32_t first_survivor_ratio(const Options& options) {
  constexpr uint32_t kDefault = 6;
  return options.is_given("SurvivorRatio") ? options.survivor_ratio : kDefault;
}

GenerationSizes parallel_sizes(const Options& options) {
  constexpr uint32_t kLeastRatio = 1;  // eden : one survivor space
  const bool chosen = options.is_given("SurvivorRatio");
  Options with_ratio = options;
  with_ratio.survivor_ratio = first_survivor_ratio(options);
  GenerationSizes sizes = GenerationSizes::from(with_ratio, kParallelAlignment);
  if (options.use_adaptive_size_policy) {
    const size_t young = sizes.max_young.total();
    sizes.reserved_young.eden = young - 2 * kParallelAlignment;
    if (!chosen) sizes.reserved_young.survivor = YoungSizes::split(young, kLeastRatio, kParallelAlignment).survivor;
  }
  return sizes;
}

}  // namespace tenure::gc
