#include "runtime/jdk/launch.h"

#include <cstdlib>

#include "runtime/c_heap.h"
#include "runtime/calls.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/main_method.h"
#include "runtime/jdk/platform_text.h"
#include "runtime/jdk/shutdown.h"
#include "runtime/loading.h"
#include "runtime/threads.h"
#include "runtime/vm.h"

namespace tenure::runtime::jdk {
namespace {

void run_program(JavaThread& thread) {
  prefault_c_heap();
  boot(thread);
  try {
    const MainMethod main = find_main_method(thread);
    const Handle arguments = thread.keep(decode_from_platform(thread, vm.settings->arguments));
    vm.heap->finish_boot(thread);
    initialize(thread, main.cls);
    call(thread, main.method, arguments);
  } catch (const JavaException&) {
    // It stays pending, for shut_down() to report.
  }
  shut_down(thread);
}

}  // namespace

void launch(const Settings& settings, gc::Heap& heap, Engine& engine) {
  vm = {&settings, &heap, &heap.access(), &engine};
  grow_c_heap_in_large_steps();
  run_main_thread(run_program);
  std::abort();  // Every way out of run_program() ends the process.
}

}  // namespace tenure::runtime::jdk
