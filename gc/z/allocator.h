#pragma once

#include <array>
#include <atomic>
#include <cstddef>

#include "gc/heap.h"
#include "gc/z/open_region.h"
#include "gc/z/pacer.h"

namespace tenure::gc::z {

// Gives the program its memory, and makes it wait when the collector has fallen behind.
class Allocator {
 public:
  Allocator(Heap& heap, RegionTable& regions, Schedule& schedule, Pacer& pacer);

  Object* allocate(Mutator& self, size_t bytes, bool refill);  // As Heap::allocate_slowly().
  void retire_buffer(Mutator& mutator);
  void close_regions();  // When marking starts, so that later objects lie in later regions.

 private:
  struct Order {
    Mutator& self;
    size_t bytes;
    size_t buffer_bytes;  // 0 if the thread gets no new buffer.
    bool is_first_in_line = false;
  };

  size_t buffer_bytes_for(const AllocationBuffer& buffer, size_t bytes) const;
  Object* try_allocate(const Order& order);
  Object* try_allocate_large(const Order& order);
  Region* take_region(const Order& order, SizeClass size_class);
  Object* stall(Order& order);
  Object* collect_until_it_fits(const Order& order);

  Heap& heap_;
  RegionTable& regions_;
  Schedule& schedule_;
  Pacer& pacer_;
  std::array<OpenRegion, 2> eden_;  // Small and medium.

  // Stalled threads stand in line, and only the first may take regions. Otherwise others could use up what a cycle had
  // freed for it, and it would wrongly conclude that the heap was full.
  std::atomic<uint64_t> line_joined_{0}, line_left_{0};
};

}  // namespace tenure::gc::z
