#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <span>

#include "platform/virtual_memory.h"

namespace tenure::gc::z {

// From any address in the heap to a T, with one entry for each granule. Only entries that are used cost memory.
template <class T>
class GranuleMap {
 public:
  GranuleMap(std::span<std::byte> heap, size_t granule_bytes)
      : heap_begin_(heap.data()),
        shift_(std::countr_zero(granule_bytes)),
        entries_(platform::VirtualMemory::zeroed(heap.size() / granule_bytes * sizeof(void*))) {}

  T* operator[](const void* address) const { return entry(address).load(std::memory_order_acquire); }

  void set(const std::byte* begin, const std::byte* end, T* value) {
    for (; begin < end; begin += size_t{1} << shift_) entry(begin).store(value, std::memory_order_release);
  }

 private:
  std::atomic<T*>& entry(const void* address) const {
    const size_t granule = static_cast<size_t>(static_cast<const std::byte*>(address) - heap_begin_) >> shift_;
    return reinterpret_cast<std::atomic<T*>*>(entries_.begin())[granule];
  }

  const std::byte* heap_begin_;
  int shift_;
  platform::VirtualMemory entries_;
};

}  // namespace tenure::gc::z
