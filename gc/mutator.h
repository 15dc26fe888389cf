#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>

#include "gc/allocation_buffer.h"
#include "gc/object.h"

namespace tenure::gc {

class Heap;

class RootVisitor {
 public:
  virtual ~RootVisitor() = default;
  virtual void visit(Object*& root) = 0;  // May be null. A moving collector rewrites it.
};

// A program thread, as collectors see it. It is either running, when it may hold plain Object pointers and must poll
// often, or safe, when it touches neither the heap nor its own roots and a collector need not wait for it.
class Mutator {
 public:
  explicit Mutator(Heap& heap);
  virtual ~Mutator();
  Mutator(const Mutator&) = delete;
  Mutator& operator=(const Mutator&) = delete;

  Heap& heap() const { return heap_; }

  // Called by the thread itself. It is running after attach(), and must be running at detach().
  void attach();
  void detach();
  static Mutator* current() { return current_; }  // Null in a thread that is not attached.

  // The allocation fast path: zeroed memory with no header, or null when the caller must try Heap::allocate().
  Object* allocate_from_buffer(size_t bytes) { return buffer_.allocate(bytes); }
  AllocationBuffer& buffer() { return buffer_; }  // For collectors.
  const AllocationBuffer& buffer() const { return buffer_; }

  // One comparison serves as both stack check and poll: a request for attention drops the limit to zero. In a
  // seeded run it stays there, even after poll(), because that is where work is counted and turns are taken.
  uintptr_t poll_limit() const { return poll_limit_.load(std::memory_order_relaxed); }
  bool poll_requested() const { return poll_limit() == 0; }
  void set_stack_limit(uintptr_t limit);         // By the thread itself. Keeps a pending request.
  void poll();                                   // Answers any request. May collect.
  void request_poll() { poll_limit_.store(0); }  // By any thread.

  // Neither nests.
  void enter_safe_state() {
    if (state_.fetch_add(kSafe) & kHeld) [[unlikely]]
      report_stopped();
  }
  void leave_safe_state() {  // Waits out a pause.
    uint32_t expected = kSafe;
    if (!state_.compare_exchange_strong(expected, kRunning)) [[unlikely]]
      wait_for_release();
  }
  bool is_safe() const { return (state_.load(std::memory_order_relaxed) & kSafe) != 0; }

  // Frames and local handles. Called by the thread itself, or by another while this one is safe.
  virtual void visit_roots(RootVisitor& visitor) = 0;
  virtual std::string name() const = 0;

 private:
  friend class Safepoints;

  // The thread itself changes kSafe, and a pause changes kHeld. They share a word so that each side learns, in the same
  // atomic step as its own change, whether the other came first.
  static constexpr uint32_t kRunning = 0, kSafe = 1, kHeld = 2;

  void report_stopped();
  void wait_for_release();

  static inline constinit thread_local Mutator* current_ = nullptr;

  std::atomic<uintptr_t> poll_limit_{UINTPTR_MAX};
  AllocationBuffer buffer_;
  uintptr_t stack_limit_ = UINTPTR_MAX;
  std::atomic<uint32_t> state_{kSafe};
  Heap& heap_;
};

// Surrounds a wait or a native call. Objects may move meanwhile.
class SafeRegion {
 public:
  explicit SafeRegion(Mutator& mutator) : mutator_(mutator) { mutator_.enter_safe_state(); }
  ~SafeRegion() { mutator_.leave_safe_state(); }
  SafeRegion(const SafeRegion&) = delete;
  SafeRegion& operator=(const SafeRegion&) = delete;

 private:
  Mutator& mutator_;
};

}  // namespace tenure::gc
