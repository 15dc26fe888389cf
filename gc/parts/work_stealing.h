#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "gc/parts/prefetch.h"
#include "gc/parts/progress_signal.h"
#include "platform/sync.h"

namespace tenure::gc {

// Balances a job in which doing one item may create more, such as tracing a graph.
//
// Each worker has a deque in two parts (Dinan et al., SC 2009). It pushes and pops the newest items in private, with no
// atomic instruction. When some worker is idle it moves the oldest, which tend to lead to the most work, to the public
// part, for a thief to take.
//
//     thieves <-  | public, under a lock |  <- offer() <-  | private, as long as it needs |  <-> owner
//
// The job is over when no worker is busy and nothing is public. That does not depend on how many workers there are, so
// they may arrive late, as a WorkerGang's do.
template <class Item>
class WorkStealing {
 public:
  // Only its worker uses one, or anyone while no worker runs.
  class alignas(kCacheLineBytes) Deque {
   public:
    bool empty() const { return top_ == bottom_; }
    size_t size() const { return top_ - bottom_; }
    void push(const Item& item) {
      if (top_ == limit_) [[unlikely]]
        grow(1);
      *top_++ = item;
    }
    Item pop() { return *--top_; }

    // For a hot loop that keeps the top in a register. reserve() may move the items.
    Item* begin() const { return bottom_; }
    Item* end() const { return top_; }
    void set_end(Item* top) { top_ = top; }
    void reserve(size_t more) {
      if (static_cast<size_t>(limit_ - top_) < more) grow(more);
    }

    // The owner calls this every few microseconds of work. It costs one load unless another worker is idle.
    void offer() {
      if (team_->idle_.load(std::memory_order_relaxed) == 0 || size() < 2 || has_public_) return;
      publish(std::min(size() / 2, kLargestOffer));
    }

   private:
    friend class WorkStealing;
    static constexpr size_t kLargestOffer = 4096, kSmallestCapacity = 256;

    [[gnu::noinline]] void grow(size_t more) {
      std::vector<Item> larger(std::max(2 * (size() + more), kSmallestCapacity));
      top_ = std::copy(bottom_, top_, larger.data());
      private_.swap(larger);
      bottom_ = private_.data();
      limit_ = bottom_ + private_.size();
    }

    [[gnu::noinline]] void publish(size_t count) {
      {
        const std::lock_guard lock(mutex_);
        public_.insert(public_.end(), bottom_, bottom_ + count);
        has_public_ = !public_.empty();
      }
      bottom_ += count;
      team_->changed_.announce(1);
    }

    // This deque's private part is empty.
    bool steal_from(Deque& victim) {
      if (!victim.has_public_) return false;
      const std::lock_guard lock(victim.mutex_);
      top_ = bottom_ = private_.data();
      reserve(victim.public_.size());
      top_ = std::copy(victim.public_.begin(), victim.public_.end(), top_);
      victim.public_.clear();
      victim.has_public_ = false;
      return !empty();
    }

    WorkStealing* team_ = nullptr;
    Item *bottom_ = nullptr, *top_ = nullptr, *limit_ = nullptr;
    std::vector<Item> private_;

    alignas(kCacheLineBytes) std::atomic<bool> has_public_{false};
    platform::Mutex mutex_;
    std::vector<Item> public_;
  };

  explicit WorkStealing(uint32_t workers) : deques_(workers) {
    for (Deque& deque : deques_) deque.team_ = this;
  }

  Deque& deque(uint32_t worker) { return deques_[worker]; }

  // Takes part until the job is over. drain() empties the worker's deque and gives true, and is called again after each
  // theft. Its first call is the place to find first items, such as roots. If it gives false, the worker leaves at once
  // and its items become public, for the others or for a later job.
  template <class Drain>
  void work(uint32_t worker, const Drain& drain) {
    Deque& own = deques_[worker];
    ++busy_;
    while (drain()) {
      if (!find_work(worker)) return;
    }
    own.publish(own.size());
    stop_being_busy();
  }

  // The same, calling process(item) for each item. It may push more on the worker's deque.
  template <class Process>
  void process_all(uint32_t worker, const Process& process) {
    Deque& own = deques_[worker];
    work(worker, [&] {
      while (!own.empty()) {
        own.offer();
        process(own.pop());
      }
      return true;
    });
  }

  // While no worker runs.
  bool empty() const { return !any_public() && std::ranges::all_of(deques_, &Deque::empty); }
  void clear() {
    for (Deque& deque : deques_) {
      deque.top_ = deque.bottom_;
      deque.public_.clear();
      deque.has_public_ = false;
    }
  }

 private:
  bool any_public() const {
    return std::ranges::any_of(deques_, [](const Deque& deque) { return deque.has_public_.load(); });
  }

  bool steal(uint32_t thief) {
    for (size_t i = 0; i < deques_.size(); ++i) {
      if (deques_[thief].steal_from(deques_[(thief + i) % deques_.size()])) return true;
    }
    return false;
  }

  void stop_being_busy() {
    if (--busy_ == 0) changed_.announce();
  }

  // A thief counts itself busy before it steals. Otherwise the others could see nobody busy and nothing public while it
  // held the last items, and leave it to finish alone.
  bool find_work(uint32_t worker) {
    while (!steal(worker)) {
      ++idle_;
      stop_being_busy();
      changed_.await([this] { return busy_ == 0 || any_public(); });
      --idle_;
      if (busy_ == 0 && !any_public()) return false;
      ++busy_;
    }
    return true;
  }

  std::vector<Deque> deques_;
  alignas(kCacheLineBytes) std::atomic<uint32_t> busy_{0};
  std::atomic<uint32_t> idle_{0};
  ProgressSignal changed_;
};

}  // namespace tenure::gc
