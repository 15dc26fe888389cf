#pragma once

#include <cstddef>

#include "platform/virtual_memory.h"

namespace tenure::gc {

// A stack with addresses set aside for the worst case, so that a collection neither allocates nor overflows. Only the
// part that is used costs memory.
template <class T>
class WorkStack {
 public:
  explicit WorkStack(size_t capacity) : memory_(platform::VirtualMemory::zeroed((capacity + 1) * sizeof(T))) {}

  bool empty() const { return top_ == begin(); }
  void push(const T& item) { *top_++ = item; }
  T pop() { return *--top_; }

  T* begin() const { return reinterpret_cast<T*>(memory_.begin()); }
  T* end() const { return top_; }
  void set_end(T* top) { top_ = top; }  // For a hot loop that keeps the top in a register.

  // Empties the stack, and gives back what an unusually deep one took.
  void reset() {
    constexpr size_t kKeptBytes = size_t{256} << 10;
    top_ = begin();
    if (memory_.size() > kKeptBytes) platform::discard(memory_.begin() + kKeptBytes, memory_.end());
  }

 private:
  platform::VirtualMemory memory_;
  T* top_ = begin();
};

}  // namespace tenure::gc
