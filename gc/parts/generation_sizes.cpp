#include "gc/parts/generation_sizes.h"

#include <algorithm>
#include <utility>

namespace tenure::gc {
namespace {

constexpr size_t kHeapAlignment = size_t{2} << 20;
constexpr size_t kDefaultNewSize = 20 * kSpaceAlignment;

size_t aligned_heap_size(size_t bytes) {
  return align_up(std::clamp(bytes, kHeapAlignment, SIZE_MAX / 2), kHeapAlignment);
}

// Leaves room for three young spaces and an old one.
size_t fit_young(size_t young, size_t heap, size_t alignment) {
  return std::clamp(align_down(young, alignment), 3 * alignment, heap - alignment);
}

}  // namespace

YoungSizes YoungSizes::split(size_t total, uint32_t survivor_ratio, size_t alignment) {
  const size_t survivor = std::max(align_down(total / (std::max<size_t>(survivor_ratio, 1) + 2), alignment), alignment);
  return {total - 2 * survivor, survivor};
}

GenerationSizes GenerationSizes::from(const Options& options, size_t alignment) {
  const size_t max_heap = aligned_heap_size(options.max_heap_size);
  const size_t initial_heap = std::min(aligned_heap_size(options.initial_heap_size), max_heap);
  const auto young_share = [&](size_t heap) { return heap / (size_t{options.new_ratio} + 1); };

  size_t max_young = options.max_new_size != 0 ? options.max_new_size : young_share(max_heap);
  max_young = fit_young(std::max(max_young, options.new_size), max_heap, alignment);
  size_t initial_young =
      options.new_size != 0 ? options.new_size : std::max(young_share(initial_heap), kDefaultNewSize);
  initial_young = std::min(fit_young(initial_young, initial_heap, alignment), max_young);
  if (initial_heap == max_heap) {  // A heap that cannot grow has generations that cannot either.
    initial_young = max_young = options.new_size != 0 ? initial_young : max_young;
  }

  GenerationSizes sizes;
  sizes.reserved_young = sizes.max_young = YoungSizes::split(max_young, options.survivor_ratio, alignment);
  sizes.initial_young = YoungSizes::split(initial_young, options.survivor_ratio, alignment);
  sizes.initial_young.eden = std::min(sizes.initial_young.eden, sizes.max_young.eden);
  sizes.max_old = max_heap - max_young;
  sizes.initial_old = std::min(initial_heap - initial_young, sizes.max_old);
  return sizes;
}

FreeRatioPolicy::FreeRatioPolicy(const Options& options, size_t min_capacity, size_t max_capacity)
    : min_free_percent_(options.min_heap_free_ratio),
      max_free_percent_(options.max_heap_free_ratio),
      min_capacity_(min_capacity),
      max_capacity_(max_capacity) {}

size_t FreeRatioPolicy::capacity_leaving_free(size_t used, uint32_t percent) const {
  if (percent >= 100) return max_capacity_;
  return std::clamp(align_up(used * 100 / (100 - percent), kSpaceAlignment), min_capacity_, max_capacity_);
}

size_t FreeRatioPolicy::next_capacity(size_t used, size_t capacity) {
  const size_t shrink_percent = std::exchange(shrink_percent_, 0);
  const size_t least = capacity_leaving_free(used, min_free_percent_);
  const size_t most = std::max(least, capacity_leaving_free(used, max_free_percent_));
  if (capacity <= most) return std::max(capacity, least);
  // Programs call System.gc() between phases and then need the memory again, so the excess goes back in steps: none of
  // it, then 10%, 40% and all.
  shrink_percent_ = std::clamp<size_t>(shrink_percent * 4, 10, 100);
  return capacity - align_down((capacity - most) * shrink_percent / 100, kSpaceAlignment);
}

}  // namespace tenure::gc
