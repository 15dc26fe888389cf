#pragma once

#include "gc/mutator.h"

// In a JNI critical section a thread stays running and never polls. A pause that began then would hold every other
// thread until the section ended. So a collector that is in no hurry first keeps new threads out and waits for the rest
// to leave, while the program runs on.

namespace tenure::gc {

void enter_critical_section(Mutator& self);  // May wait in the safe state. Does not nest.
void leave_critical_section();

// While this exists, no thread of the process is in a critical section. For a collector thread that holds no PauseLock.
class NoCriticalSections {
 public:
  NoCriticalSections();
  ~NoCriticalSections();
  NoCriticalSections(const NoCriticalSections&) = delete;
  NoCriticalSections& operator=(const NoCriticalSections&) = delete;
};

}  // namespace tenure::gc
