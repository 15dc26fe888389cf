#include "runtime/c_heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace tenure::runtime {

// This spares boot a thousand calls of mprotect().
void grow_c_heap_in_large_steps() {
  constexpr int kStepBytes = 8 << 20;
  mallopt(M_TOP_PAD, kStepBytes);
  mallopt(M_MMAP_THRESHOLD, kStepBytes);  // Setting either stops this one from adapting.
}

// A freed block keeps its pages. Getting them at once, huge where the kernel will, took hello world from 21.5 to 18.7
// ms.
void prefault_c_heap() {
  constexpr size_t kBootBytes = size_t{6} << 20;  // Just under what boot uses, so that none is wasted.
  void* block = std::aligned_alloc(sysconf(_SC_PAGESIZE), kBootBytes);
  madvise(block, kBootBytes, MADV_HUGEPAGE);
  madvise(block, kBootBytes, MADV_POPULATE_WRITE);
  std::free(block);
}

}  // namespace tenure::runtime
