#pragma once

#include <span>
#include <vector>

#include <string>
#include "runtime/java_thread.h"

namespace tenure::runtime {

// One thread at one moment. The handles belong to the thread that asked.
struct ThreadSnapshot {
  Handle thread;
  int32_t status = 0;
  bool in_native = false;
  std::vector<Frame> frames;
  std::vector<Handle> held_monitors;  // Newest first.
  Handle awaited;                     // A monitor, or LockSupport's blocker.
  Handle awaited_owner;               // The Thread that holds it, if any.
  WaitRecord::Total blocked, waited;
};

// Stops the world to look at all live threads, or at the ones whose Thread objects `wanted` accepts.
std::vector<ThreadSnapshot> snapshot_threads(JavaThread& self, size_t max_depth,
                                             const std::function<bool(Object*)>& wanted = nullptr);

std::vector<Handle> live_thread_objects(JavaThread& self);
Array* new_thread_array(JavaThread& self, std::span<const Handle> threads);

// The threads in cycles where each waits for a lock that the next one holds.
enum class LockKinds { kMonitors, kMonitorsAndSynchronizers };
std::vector<Handle> find_deadlocked_threads(JavaThread& self, LockKinds kinds);

// What SIGQUIT prints: each thread's state, frames and locks, and any deadlock.
std::string describe_threads(JavaThread& self);

}  // namespace tenure::runtime
