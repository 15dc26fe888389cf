#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "gc/object.h"

namespace tenure::gc {

// A piece of the heap that one thread allocates from with no lock (a TLAB).
//
//    | objects      | zeroed         | not zeroed yet        |
//                   top              zeroed_end              end
//
// It is zeroed a few kilobytes at a time, so that the memory is still in the first-level cache when it is used.
class AllocationBuffer {
 public:
  Object* allocate(size_t bytes) {
    std::byte* top = top_.load(std::memory_order_relaxed);
    if (top + bytes > zeroed_end_) [[unlikely]]
      return nullptr;
    top_.store(top + bytes, std::memory_order_relaxed);
    if (top == nullptr) __builtin_unreachable();  // Saves the caller's second test.
    return reinterpret_cast<Object*>(top);
  }

  Object* zero_more_and_allocate(size_t bytes);  // Null if the rest of the buffer is too small.
  void reset(std::byte* begin, std::byte* end);  // Starts on new memory, whatever it holds.

  std::byte* top() const { return top_.load(std::memory_order_relaxed); }
  std::byte* end() const { return end_; }
  size_t remaining() const { return end_ - top(); }

  // Over the thread's life. Any thread may ask, and gets an estimate while the owner is running.
  int64_t allocated_bytes() const;
  void count_outside_allocation(size_t bytes);

 private:
  std::atomic<std::byte*> top_{nullptr};
  std::byte* zeroed_end_ = nullptr;
  std::byte* end_ = nullptr;
  std::atomic<int64_t> allocated_less_top_{0};  // Plus top_, gives allocated_bytes().
};

}  // namespace tenure::gc
