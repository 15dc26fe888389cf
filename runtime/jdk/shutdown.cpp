#include "runtime/jdk/shutdown.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "platform/sync.h"
#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_system.h"
#include "runtime/threads.h"

namespace tenure::runtime::jdk {

void shut_down(JavaThread& thread) {
  const int32_t exit_code = thread.pending_exception() != nullptr ? EXIT_FAILURE : EXIT_SUCCESS;
  finish_thread(thread);
  await_non_daemon_threads(thread);
  try {
    if (kShutdown.if_loaded() != nullptr) kRunShutdownHooks.call(thread);  // Adding a hook loads the class.
  } catch (const JavaException&) {
    thread.take_pending_exception();  // The exit code is main()'s.
  }
  halt(thread, exit_code);
}

void halt(JavaThread& thread, int32_t exit_code) {
  static platform::Mutex halting;  // Never released: the first thread here chooses the exit code.
  {
    const gc::SafeRegion safe(thread);
    halting.lock();
  }
  vm.heap->shut_down();
  std::fflush(stdout);
  _exit(exit_code);  // exit() would run destructors under the feet of daemon threads.
}

namespace {

void before_halt(JavaThread& /*thread*/) {}  // Where HotSpot's flight recorder writes its last file.

const Builtins kShutdownBuiltins("java/lang/Shutdown", {builtin<before_halt>("beforeHalt"), builtin<halt>("halt0")});

}  // namespace
}  // namespace tenure::runtime::jdk
