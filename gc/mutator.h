#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>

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

  // Called by the thread itself. It is running after attach(), and must be running at detach().
  void attach();
  void detach();
  static Mutator* current();  // Null in a thread that is not attached.

  // The allocation fast path: zeroed memory with no header, or null when the caller must try Heap::allocate().
  Object* allocate_from_buffer(size_t bytes) {
    if (bytes > static_cast<size_t>(buffer_end_ - buffer_top_)) return nullptr;
    auto* object = reinterpret_cast<Object*>(buffer_top_);
    buffer_top_ += bytes;
    return object;
  }

  // One comparison serves as both stack check and poll: a request for attention drops the limit to zero.
  uintptr_t poll_limit() const { return poll_limit_.load(std::memory_order_relaxed); }
  bool poll_requested() const { return poll_limit() == 0; }
  void set_stack_limit(uintptr_t limit);  // By the thread itself. Keeps a pending request.
  void poll();                            // Answers any request. May collect.

  void enter_safe_state();
  void leave_safe_state();  // Waits out a pause.

  // Frames and local handles. Called by the thread itself, or by another while this one is safe.
  virtual void visit_roots(RootVisitor& visitor) = 0;
  virtual std::string name() const = 0;

 private:
  std::byte* buffer_top_ = nullptr;
  std::byte* buffer_end_ = nullptr;
  std::atomic<uintptr_t> poll_limit_{UINTPTR_MAX};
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
