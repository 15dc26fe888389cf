#include "gc/z/z_heap.h"

#include <algorithm>
#include <bit>

#include "gc/barrier_access.h"
#include "gc/z/z_barrier.h"

namespace tenure::gc {
namespace {

class ZAccess final : public BarrierAccess<ZBarrier> {
 public:
  using BarrierAccess::BarrierAccess;

  // Not zero, which no old object may hold.
  void clear_weak(AnySlot* slot) const override { z::coloured(slot)->set({z::ColouredPointer::kSettled}); }
};

}  // namespace

ZHeap::ZHeap(const Options& options) : Heap(options, std::countr_zero(sizeof(z::ColouredSlot))) {
  set_access(std::make_unique<ZAccess>(shapes()));
  std::vector<std::string> pools{"ZHeap"};
  if (options.z_generational) pools = {"ZGC Young Generation", "ZGC Old Generation"};
  declare_pools(pools, z::Driver::managers(options.z_generational, pools));
}

void ZHeap::collect(Mutator& self, std::string_view cause, bool whole_heap) {
  const z::Effort effort = whole_heap ? z::Effort::kComplete : z::Effort::kMinor;
  const z::Schedule::Ticket ticket = schedule_.request(effort, cause);
  schedule_.await(self, [&] { return schedule_.is_served(effort, ticket); });
}

void ZHeap::retire_buffer(Mutator& mutator) {
  allocator_.retire_buffer(mutator);
  driver_.take_barrier_counts(mutator.barrier());
}

void ZHeap::describe(InitEvent& event) const {
  event.collector = "The Z Garbage Collector";
  event.min_capacity = event.initial_capacity = parts_.regions.min_capacity();
  event.max_capacity = parts_.regions.max_capacity();
  event.soft_max_capacity = pacer_.soft_max();
  event.heap_address = reinterpret_cast<uintptr_t>(parts_.regions.reserved().data());
  event.concurrent_workers = static_cast<int>(parts_.gang.size());
  event.region_bytes = parts_.regions.small_bytes();
  event.medium_region_bytes = parts_.regions.medium_bytes();
  event.generational = options().z_generational;
}

HeapSnapshot ZHeap::snapshot() const {
  const MemoryUsage usage = total_usage();
  return {usage.used, usage.committed, {}};
}

MemoryUsage ZHeap::total_usage() const {
  const z::RegionTable& regions = parts_.regions;
  const size_t capacity = regions.capacity();
  return {regions.min_capacity(), std::min(regions.used(), capacity), capacity, regions.max_capacity()};
}

// Either generation may grow to fill the heap. As on HotSpot, free memory counts as the young one's.
std::vector<MemoryUsage> ZHeap::pool_usages() const {
  const MemoryUsage all = total_usage();
  if (!options().z_generational) return {all};
  const size_t old = std::min(parts_.regions.used(z::Generation::kOld), all.used);
  return {{all.initial, all.used - old, all.committed - old, all.max}, {0, old, old, all.max}};
}

}  // namespace tenure::gc
