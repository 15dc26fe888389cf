#include "gc/memory_statistics.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace tenure::gc {

void MemoryStatistics::declare(const std::vector<std::string>& pools, std::vector<ManagerStatus> managers) {
  for (const std::string& name : pools) pools_.push_back({name, {}, {}, {}});
  managers_ = std::move(managers);
}

void MemoryStatistics::observe(const std::vector<MemoryUsage>& usages) {
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; i < pools_.size(); ++i) {
    PoolStatus& pool = pools_[i];
    const MemoryUsage& now = pool.now = usages[i];
    pool.peak = {now.initial, std::max(pool.peak.used, now.used), std::max(pool.peak.committed, now.committed),
                 now.max};
    pool.after_last_collection.initial = now.initial;
    pool.after_last_collection.max = now.max;
  }
}

void MemoryStatistics::count_collection(size_t manager, int64_t nanos, const std::vector<MemoryUsage>& usages) {
  observe(usages);
  const std::lock_guard lock(mutex_);
  ManagerStatus& status = managers_[manager];
  ++status.collections;
  status.nanos += nanos;
  for (PoolStatus& pool : pools_) {
    if (std::ranges::count(status.pools, pool.name) != 0) pool.after_last_collection = pool.now;
  }
}

std::vector<PoolStatus> MemoryStatistics::pools() const {
  const std::lock_guard lock(mutex_);
  return pools_;
}

std::vector<ManagerStatus> MemoryStatistics::managers() const {
  const std::lock_guard lock(mutex_);
  return managers_;
}

}  // namespace tenure::gc
