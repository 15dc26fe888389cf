#include "runtime/thread_dump.h"

#include <algorithm>
#include <unordered_map>

#include "runtime/backtrace.h"
#include "runtime/jdk/known_threads.h"
#include "runtime/thread_list.h"
#include "runtime/waiting.h"

namespace tenure::runtime {
namespace {

// A thread in Object.wait() keeps the lock stack entries of a monitor that it does not hold.
std::vector<Object*> held_monitors_of(JavaThread& thread) {
  std::vector<Object*> monitors;
  for (const LockStack::Entry& entry : thread.locks().entries()) {
    if (!entry.nested && entry.object != thread.waits.monitor.get()) monitors.push_back(entry.object);
  }
  std::ranges::reverse(monitors);
  return monitors;
}

ThreadSnapshot snapshot_stopped_thread(JavaThread& self, JavaThread& thread, size_t max_depth) {
  ThreadSnapshot snapshot;
  Object* object = thread.shared_object();
  snapshot.thread = self.keep(object);
  snapshot.status = jdk::kThreadStatus.get(object);
  snapshot.frames = visible_frames(thread, max_depth);
  const bool runnable = snapshot.status == static_cast<int32_t>(ThreadStatus::kRunnable);
  if (runnable && &thread != &self) {
    const std::vector<Frame> top = visible_frames(thread, 1);
    snapshot.in_native = !top.empty() && top.front().method->is_native();
  }
  for (Object* monitor : held_monitors_of(thread)) snapshot.held_monitors.push_back(self.keep(monitor));
  snapshot.blocked = thread.waits.blocked;
  snapshot.waited = thread.waits.waited;
  if (thread.waits.monitor) {
    snapshot.awaited = self.keep(thread.waits.monitor.get());
  } else if (!runnable) {
    Object* blocker = jdk::kThreadParkBlocker.get(object);
    snapshot.awaited = self.keep(blocker);
    if (jdk::kOwnableSynchronizer.is_instance(blocker))
      snapshot.awaited_owner = self.keep(jdk::kSynchronizerOwner.get(blocker));
  }
  return snapshot;
}

}  // namespace

std::vector<ThreadSnapshot> snapshot_threads(JavaThread& self, size_t max_depth,
                                             const std::function<bool(Object*)>& wanted) {
  std::vector<ThreadSnapshot> snapshots;
  vm.heap->with_world_stopped(self, "ThreadDump", [&] {
    std::unordered_map<Object*, Object*> owners;
    for_each_live_thread([&](const LiveThread& live) {
      for (Object* monitor : held_monitors_of(*live.thread)) owners[monitor] = live.thread->shared_object();
    });
    for_each_live_thread([&](const LiveThread& live) {
      if (wanted && !wanted(live.thread->shared_object())) return;
      ThreadSnapshot& snapshot = snapshots.emplace_back(snapshot_stopped_thread(self, *live.thread, max_depth));
      if (live.thread->waits.monitor) snapshot.awaited_owner = self.keep(owners[snapshot.awaited.get()]);
    });
  });
  return snapshots;
}

std::vector<Handle> live_thread_objects(JavaThread& self) {
  std::vector<Handle> threads;
  for_each_live_thread([&](const LiveThread& live) { threads.push_back(self.keep(live.thread->shared_object())); });
  return threads;
}

Array* new_thread_array(JavaThread& self, std::span<const Handle> threads) {
  Array* array = new_object_array(self, jdk::kThread.loaded(self), static_cast<int32_t>(threads.size()));
  for (int32_t i = 0; const Handle thread : threads) store_element(array, i++, thread.get());
  return array;
}

std::vector<Handle> find_deadlocked_threads(JavaThread& self, LockKinds kinds) {
  // Each thread waits for at most one other, so a walk along these edges either ends or runs into a cycle.
  const std::vector<ThreadSnapshot> snapshots = snapshot_threads(self, 0);
  std::unordered_map<Object*, Object*> waits_for;
  for (const ThreadSnapshot& snapshot : snapshots) {
    const auto status = static_cast<ThreadStatus>(snapshot.status);
    const bool parked = status == ThreadStatus::kParked || status == ThreadStatus::kTimedParked;
    if (status == ThreadStatus::kBlocked || (parked && kinds == LockKinds::kMonitorsAndSynchronizers)) {
      waits_for[snapshot.thread.get()] = snapshot.awaited_owner.get();
    }
  }

  std::vector<Handle> deadlocked;
  std::unordered_map<Object*, const ThreadSnapshot*> reached_from;
  for (const ThreadSnapshot& start : snapshots) {
    Object* end = start.thread.get();
    while (end != nullptr && reached_from.emplace(end, &start).second) end = waits_for[end];
    if (end == nullptr || reached_from[end] != &start) continue;
    Object* member = end;
    do {
      deadlocked.push_back(self.keep(member));
      member = waits_for[member];
    } while (member != end);
  }
  return deadlocked;
}

}  // namespace tenure::runtime
