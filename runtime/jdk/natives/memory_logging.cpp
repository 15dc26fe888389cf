// MemoryMXBean.setVerbose: the pause lines of -verbose:gc, switched on and off while the program runs.
#include "runtime/jdk/natives/memory_logging.h"

#include <algorithm>
#include <atomic>

#include "gc/log/jdk17_lines.h"
#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_management.h"

namespace tenure::runtime::jdk {
namespace {

constinit std::atomic<bool> verbose_on_request{false};

// It has a log of its own, because a log cannot be configured while other threads write to it.
class RequestedPauseLines final : public gc::Listener {
 public:
  void on_pause_end(const gc::PauseEnd& pause) override {
    if (!verbose_on_request) return;
    static auto* const lines = [] {
      auto* log = new gc::log::Log();
      log->configure("gc");
      return new gc::log::Jdk17Lines(*log, {});
    }();
    lines->on_pause_end(pause);
  }
};

bool is_verbose_from_launch() {
  return std::ranges::any_of(vm.settings->vm_arguments, [](const std::string& argument) {
    return argument == "-verbose:gc" || argument == "-verbosegc" || argument == "-XX:+PrintGC" ||
           argument == "-XX:+PrintGCDetails" || argument == "-Xlog:gc" || argument == "-Xlog:gc*";
  });
}

bool logs_collections(JavaThread& /*thread*/) { return verbose_on_request || is_verbose_from_launch(); }

void set_verbose_collections(JavaThread& thread, Handle /*self*/, bool verbose) {
  if (!is_verbose_from_launch()) {
    verbose_on_request = verbose;
  } else if (!verbose) {
    throw_new(thread, "java/lang/UnsupportedOperationException", "a log that the command line asked for stays on");
  }
}

const Builtins kVerboseQueryBuiltins(kVmManagement.name(), {builtin<logs_collections>("getVerboseGC")});
const Builtins kVerboseSwitchBuiltins(kMemoryBean.name(), {builtin<set_verbose_collections>("setVerboseGC")});

}  // namespace

void listen_for_management(gc::Heap& heap) {
  static auto* const pause_lines = new RequestedPauseLines();
  heap.add_listener(heap.statistics());
  heap.add_listener(*pause_lines);
}

}  // namespace tenure::runtime::jdk
