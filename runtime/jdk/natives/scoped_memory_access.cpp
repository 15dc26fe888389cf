#include "runtime/jdk/builtin.h"
#include "runtime/thread_list.h"
#include "runtime/vm.h"

namespace tenure::runtime::jdk {
namespace {

// Closing a shared memory segment must wait until no thread is between checking the scope and touching the memory.
// The library does both inside the methods of this class.
bool close_scope(JavaThread& thread, Handle self) {
  const Class& accessor = Class::of(self.get());
  bool in_use = false;
  vm.heap->with_world_stopped(thread, "CloseScope", [&] {
    for_each_live_thread([&](const LiveThread& live) {
      if (live.thread == &thread) return;
      live.thread->stack().walk([&](Frame frame) {
        in_use |= frame.method->owner == &accessor && frame.method->name.ends_with("Internal");
        return !in_use;
      });
    });
  });
  return !in_use;
}

const Builtins kScopedMemoryBuiltins("jdk/internal/misc/ScopedMemoryAccess", {builtin<close_scope>("closeScope0")});

}  // namespace
}  // namespace tenure::runtime::jdk
