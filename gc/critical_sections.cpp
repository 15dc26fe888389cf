#include "gc/critical_sections.h"

#include <atomic>
#include <mutex>

#include "platform/sync.h"

namespace tenure::gc {
namespace {

struct CriticalGate {
  // Each side writes its own count and then reads the other's, so at least one of them sees the other.
  std::atomic<int> inside{0}, closers{0};
  platform::Mutex mutex;
  platform::Condition emptied, opened;
};
CriticalGate critical_gate;

}  // namespace

void enter_critical_section(Mutator& self) {
  for (++critical_gate.inside; critical_gate.closers > 0; ++critical_gate.inside) {
    leave_critical_section();
    const SafeRegion safe(self);
    const std::lock_guard lock(critical_gate.mutex);
    while (critical_gate.closers > 0) critical_gate.opened.wait(critical_gate.mutex);
  }
}

void leave_critical_section() {
  if (--critical_gate.inside > 0 || critical_gate.closers == 0) return;
  const std::lock_guard lock(critical_gate.mutex);
  critical_gate.emptied.notify_all();
}

NoCriticalSections::NoCriticalSections() {
  const std::lock_guard lock(critical_gate.mutex);
  ++critical_gate.closers;
  while (critical_gate.inside > 0) critical_gate.emptied.wait(critical_gate.mutex);
}

NoCriticalSections::~NoCriticalSections() {
  const std::lock_guard lock(critical_gate.mutex);
  --critical_gate.closers;
  critical_gate.opened.notify_all();
}

}  // namespace tenure::gc
