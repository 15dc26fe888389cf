#include "gc/allocation_buffer.h"

#include <algorithm>
#include <cstring>

namespace tenure::gc {

Object* AllocationBuffer::zero_more_and_allocate(size_t bytes) {
  constexpr size_t kZeroingStep = 4096;
  if (bytes > remaining()) return nullptr;
  std::byte* wanted_end = top() + std::min(bytes + kZeroingStep, remaining());
  if (wanted_end > zeroed_end_) {
    std::memset(zeroed_end_, 0, wanted_end - zeroed_end_);
    zeroed_end_ = wanted_end;
  }
  return allocate(bytes);
}

void AllocationBuffer::reset(std::byte* begin, std::byte* end) {
  allocated_less_top_.store(allocated_bytes() - reinterpret_cast<intptr_t>(begin), std::memory_order_relaxed);
  top_.store(begin, std::memory_order_relaxed);
  zeroed_end_ = begin;
  end_ = end;
}

int64_t AllocationBuffer::allocated_bytes() const {
  return allocated_less_top_.load(std::memory_order_relaxed) + reinterpret_cast<intptr_t>(top());
}

void AllocationBuffer::count_outside_allocation(size_t bytes) {
  allocated_less_top_.fetch_add(static_cast<int64_t>(bytes), std::memory_order_relaxed);
}

}  // namespace tenure::gc
