#pragma once

namespace tenure::runtime {

// Classes and translated code live in the C heap, which by default the kernel hands out a page at a time.
void grow_c_heap_in_large_steps();  // Before the first thread starts.
void prefault_c_heap();             // By the thread that will boot the VM, since each thread has an arena of its own.

}  // namespace tenure::runtime
