// java.lang.management's view of the heap. The library keeps the beans; each finds its figures by its name.
#include "runtime/jdk/natives/memory_beans.h"

#include <malloc.h>

#include <algorithm>

#include "platform/clock.h"
#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_management.h"
#include "runtime/strings.h"

namespace tenure::runtime::jdk {
namespace {

template <class Status>
size_t index_named(const std::vector<Status>& all, Object* name) {
  return std::ranges::find(all, to_utf8(name), &Status::name) - all.begin();
}

}  // namespace

Handle new_usage(JavaThread& thread, const gc::MemoryUsage& usage) {
  const auto bytes = [](size_t size) { return static_cast<int64_t>(size); };
  return kNewMemoryUsage.construct(thread, bytes(usage.initial), bytes(usage.used), bytes(usage.committed),
                                   bytes(usage.max));
}

size_t pool_index(Object* bean) { return index_named(vm.heap->pools(), kPoolBeanName.get(bean)); }
size_t manager_index(Object* bean) { return index_named(vm.heap->managers(), kManagerBeanName.get(bean)); }

namespace {

// Classes and translated code live in the C heap.
Handle total_usage(JavaThread& thread, Handle /*self*/, bool of_heap) {
  if (of_heap) return new_usage(thread, vm.heap->usage());
  constexpr size_t kUndefined = SIZE_MAX;
  const struct mallinfo2 c_heap = mallinfo2();
  return new_usage(thread, {kUndefined, c_heap.uordblks + c_heap.hblkhd, c_heap.arena + c_heap.hblkhd, kUndefined});
}

Array* bean_array(JavaThread& thread, const KnownClass& type, const std::vector<Handle>& beans) {
  Array* array = new_object_array(thread, type.loaded(thread), static_cast<int32_t>(beans.size()));
  for (int32_t i = 0; i < array->length(); ++i) store_element(array, i, beans[i].get());
  return array;
}

Array* make_pool_beans(JavaThread& thread) {
  constexpr int64_t kUnsupported = -1, kUnset = 0;
  std::vector<Handle> beans;
  for (const gc::PoolStatus& pool : vm.heap->pools()) {
    const Handle name = thread.keep(new_string(thread, pool.name));
    // These fill up all the time, so a usage threshold would mean nothing.
    const bool is_nursery = pool.name.ends_with("Eden Space") || pool.name.ends_with("Survivor Space");
    beans.push_back(kNewPoolBean.construct(thread, name, /*isHeap=*/true, is_nursery ? kUnsupported : kUnset, kUnset));
  }
  return bean_array(thread, kPoolInterface, beans);
}

Array* make_manager_beans(JavaThread& thread) {
  std::vector<Handle> beans;
  for (const gc::ManagerStatus& manager : vm.heap->managers()) {
    beans.push_back(kNewCollectorBean.construct(thread, thread.keep(new_string(thread, manager.name))));
  }
  return bean_array(thread, kManagerInterface, beans);
}

gc::PoolStatus pool_status(Object* bean) { return vm.heap->pools()[pool_index(bean)]; }
gc::ManagerStatus manager_status(Object* bean) { return vm.heap->managers()[manager_index(bean)]; }

bool manages_pool(Object* manager, Object* pool) {
  return std::ranges::count(manager_status(manager).pools, to_utf8(kPoolBeanName.get(pool))) != 0;
}

template <class Wanted>
Array* beans_where(JavaThread& thread, const KnownClass& type, const KnownMethod& get_all, const Wanted& wanted) {
  auto* all = get_all.call<Array*>(thread);
  std::vector<Handle> beans;
  for (int32_t i = 0; i < all->length(); ++i) {
    if (Object* bean = load_element(all, i); wanted(bean)) beans.push_back(thread.keep(bean));
  }
  return bean_array(thread, type, beans);
}

Array* pools_of_manager(JavaThread& thread, Handle self) {
  return beans_where(thread, kPoolInterface, kGetPoolBeans,
                     [&](Object* pool) { return manages_pool(self.get(), pool); });
}
Array* managers_of_pool(JavaThread& thread, Handle self) {
  return beans_where(thread, kManagerInterface, kGetManagerBeans,
                     [&](Object* manager) { return manages_pool(manager, self.get()); });
}

template <gc::MemoryUsage gc::PoolStatus::*kWhen>
Handle pool_usage(JavaThread& thread, Handle self) {
  return new_usage(thread, pool_status(self.get()).*kWhen);
}

void reset_peak_usage(JavaThread& /*thread*/, Handle self) { vm.heap->statistics().reset_peak(pool_index(self.get())); }

int64_t collection_count(JavaThread& /*thread*/, Handle self) { return manager_status(self.get()).collections; }
int64_t collection_millis(JavaThread& /*thread*/, Handle self) {
  return manager_status(self.get()).nanos / platform::kNanosPerMilli;
}

const Builtins kMemoryBeanBuiltins("sun/management/MemoryImpl", {
                                                                    builtin<total_usage>("getMemoryUsage0"),
                                                                    builtin<make_pool_beans>("getMemoryPools0"),
                                                                    builtin<make_manager_beans>("getMemoryManagers0"),
                                                                });
const Builtins kPoolBeanBuiltins("sun/management/MemoryPoolImpl",
                                 {
                                     builtin<pool_usage<&gc::PoolStatus::now>>("getUsage0"),
                                     builtin<pool_usage<&gc::PoolStatus::peak>>("getPeakUsage0"),
                                     builtin<pool_usage<&gc::PoolStatus::after_last_collection>>("getCollectionUsage0"),
                                     builtin<reset_peak_usage>("resetPeakUsage0"),
                                     builtin<managers_of_pool>("getMemoryManagers0"),
                                 });
const Builtins kManagerBeanBuiltins("sun/management/MemoryManagerImpl", {builtin<pools_of_manager>("getMemoryPools0")});
const Builtins kCollectorBeanBuiltins("sun/management/GarbageCollectorImpl",
                                      {
                                          builtin<collection_count>("getCollectionCount"),
                                          builtin<collection_millis>("getCollectionTime"),
                                      });

}  // namespace
}  // namespace tenure::runtime::jdk
