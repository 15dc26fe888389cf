#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "gc/options.h"
#include "gc/parts/progress_signal.h"
#include "platform/thread.h"

namespace tenure::gc {

// ParallelGCThreads, or HotSpot's default: one for each of the first 8 processors, and 5/8 for each of the rest.
uint32_t parallel_worker_count(const Options& options);

// Threads that run one task together. The caller is worker 0, and starts at once while the others wake.
//
// A worker's number is a ticket, not a thread. The caller takes any tickets that are left when it finishes, so a short
// task never waits for a thread that has yet to get a processor. Workers may therefore run one after another: a worker
// may wait for work that another has claimed, but never for another to arrive.
class WorkerGang {
 public:
  using Task = std::function<void(uint32_t worker)>;

  // `size` counts the caller. Threads are named "<name>#1" and so on, and start when they are first needed.
  WorkerGang(std::string name, uint32_t size);
  ~WorkerGang();

  static WorkerGang& caller_alone();  // Has no threads and no state, so anyone may use it at any time.

  uint32_t size() const { return size_; }
  void wake();  // A hint that run() is coming: waking a thread takes tens of microseconds.

  // Calls task(0) to task(workers - 1), once each, and returns when all have. One caller at a time.
  void run(uint32_t workers, const Task& task);
  void run(const Task& task) { run(size_, task); }

 private:
  void start_threads(uint32_t count);
  void serve();
  void run_unclaimed_tickets();

  const std::string name_;
  const uint32_t size_;
  std::vector<platform::Thread> threads_;

  const Task* task_ = nullptr;  // Published by the store to unclaimed_, and read only by a ticket's holder.
  std::atomic<uint32_t> unclaimed_{0}, unfinished_{0}, wake_ups_{0};
  std::atomic<bool> stopping_{false};
  ProgressSignal started_, finished_;
};

}  // namespace tenure::gc
