#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "platform/sync.h"

namespace tenure::gc {

struct MemoryUsage {
  size_t initial = 0, used = 0, committed = 0, max = 0;
};

// For java.lang.management, under HotSpot's names.
struct PoolStatus {
  std::string name;
  MemoryUsage now, peak, after_last_collection;
};
struct ManagerStatus {
  std::string name;
  std::vector<std::string> pools;
  int64_t collections = 0, nanos = 0;
};

// The history behind the management beans. Every list of usages is in the order in which the pools were declared.
class MemoryStatistics {
 public:
  void declare(const std::vector<std::string>& pools, std::vector<ManagerStatus> managers);

  void observe(const std::vector<MemoryUsage>& usages);
  void count_collection(size_t manager, int64_t nanos, const std::vector<MemoryUsage>& usages);

  std::vector<PoolStatus> pools() const;
  std::vector<ManagerStatus> managers() const;

 private:
  mutable platform::Mutex mutex_;
  std::vector<PoolStatus> pools_;
  std::vector<ManagerStatus> managers_;
};

}  // namespace tenure::gc
