#include "gc/parts/worker_gang.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace tenure::gc {

uint32_t parallel_worker_count(const Options& options) {
  if (options.parallel_gc_threads != 0) return options.parallel_gc_threads;
  const auto processors = static_cast<uint32_t>(platform::processor_count());
  return processors <= 8 ? processors : 8 + (processors - 8) * 5 / 8;
}

WorkerGang::WorkerGang(std::string name, uint32_t size) : name_(std::move(name)), size_(std::max(size, 1U)) {}

WorkerGang::~WorkerGang() {
  stopping_ = true;
  started_.announce();
  for (platform::Thread& thread : threads_) thread.join();
}

WorkerGang& WorkerGang::caller_alone() {
  static auto* const gang = new WorkerGang("", 1);  // Never destroyed: threads may collect while the process exits.
  return *gang;
}

void WorkerGang::wake() {
  const uint32_t helpers = std::min<uint32_t>(size_, platform::processor_count()) - 1;
  if (helpers == 0) return;
  ++wake_ups_;
  started_.announce(static_cast<int>(helpers));
  start_threads(helpers);
}

void WorkerGang::run(uint32_t workers, const Task& task) {
  const uint32_t helpers = std::clamp(workers, 1U, size_) - 1;
  if (helpers == 0) return task(0);
  task_ = &task;
  unfinished_ = helpers;
  unclaimed_ = helpers;
  started_.announce(static_cast<int>(helpers));
  start_threads(helpers);
  task(0);
  run_unclaimed_tickets();
  finished_.await([this] { return unfinished_ == 0; });
}

void WorkerGang::start_threads(uint32_t count) {
  constexpr size_t kStackBytes = size_t{512} << 10;
  try {
    while (threads_.size() < count) {
      threads_.emplace_back(name_ + "#" + std::to_string(threads_.size() + 1), kStackBytes, [this] { serve(); });
    }
  } catch (const std::system_error&) {
    return;  // The threads that exist will take the tickets.
  }
}

void WorkerGang::serve() {
  while (!stopping_) {
    run_unclaimed_tickets();
    started_.await([this, seen = wake_ups_.load()] { return unclaimed_ != 0 || wake_ups_ != seen || stopping_; });
  }
}

void WorkerGang::run_unclaimed_tickets() {
  for (uint32_t ticket = unclaimed_; ticket != 0; ticket = unclaimed_) {
    if (!unclaimed_.compare_exchange_weak(ticket, ticket - 1)) continue;
    (*task_)(ticket);
    if (--unfinished_ == 0) finished_.announce();
  }
}

}  // namespace tenure::gc
