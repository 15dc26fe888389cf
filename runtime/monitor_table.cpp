#include "runtime/monitor_table.h"

#include <algorithm>

#include "runtime/monitor.h"
#include "runtime/objects.h"

namespace tenure::runtime {

MonitorAccess::Bucket& MonitorAccess::bucket_for(uint32_t hash) {
  constexpr size_t kBuckets = 256;  // There are never more monitors than threads.
  static auto* const buckets = new Bucket[kBuckets];
  return buckets[hash % kBuckets];
}

MonitorAccess::MonitorAccess(JavaThread& thread, Object* object)
    : object_(object), hash_(identity_hash(thread, object)), bucket_(bucket_for(hash_)), lock_(bucket_.mutex) {
  monitor_ = std::ranges::find_if(bucket_.monitors, [this](const Monitor& monitor) {
    return monitor.hash == hash_ && load_root(monitor.object) == object_;
  });
}

MonitorAccess::~MonitorAccess() {
  const Monitor* monitor = find();
  if (monitor == nullptr || !monitor->entering.empty() || !monitor->waiting.empty()) return;
  vm.heap->strong_roots().remove(monitor->object);
  bucket_.monitors.erase(monitor_);
}

Monitor& MonitorAccess::find_or_make() {
  if (find() == nullptr)
    monitor_ = bucket_.monitors.insert(monitor_, {hash_, vm.heap->strong_roots().add(object_), {}, {}});
  return *monitor_;
}

}  // namespace tenure::runtime
