// System, Runtime and VM: clocks, the standard streams, and the heap's totals.
#include "platform/clock.h"
#include "platform/thread.h"
#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_system.h"
#include "runtime/jdk/platform_text.h"

namespace tenure::runtime::jdk {
namespace {

int64_t nano_time(JavaThread& /*thread*/) { return platform::monotonic_nanos(); }
int64_t current_time_millis(JavaThread& /*thread*/) { return platform::epoch_nanos() / platform::kNanosPerMilli; }

// The time since a second that the caller chose, or -1 when it must choose a nearer one.
int64_t nanos_since_second(JavaThread& /*thread*/, int64_t second) {
  constexpr int64_t kReach = int64_t{1} << 32;
  const int64_t now = platform::epoch_nanos();
  const int64_t now_second = now / platform::kNanosPerSecond;
  if (second <= now_second - kReach || second >= now_second + kReach) return -1;
  return (now_second - second) * platform::kNanosPerSecond + now % platform::kNanosPerSecond;
}

// These fields are final, so Java cannot set them.
template <const KnownField<Object*>& kStream>
void set_standard_stream(JavaThread& thread, Handle stream) {
  kStream.set(kSystem.loaded(thread).mirror(), stream.get());
}

void collect_garbage(JavaThread& thread) { vm.heap->collect_explicitly(thread); }
int64_t total_memory(JavaThread& /*thread*/) { return static_cast<int64_t>(vm.heap->usage().committed); }
int64_t max_memory(JavaThread& /*thread*/) { return static_cast<int64_t>(vm.heap->usage().max); }
int64_t free_memory(JavaThread& /*thread*/) {
  const gc::MemoryUsage usage = vm.heap->usage();
  return static_cast<int64_t>(usage.committed - usage.used);
}
int32_t available_processors(JavaThread& /*thread*/) { return platform::processor_count(); }

Object* runtime_arguments(JavaThread& thread) { return decode_from_platform(thread, vm.settings->vm_arguments); }

const Builtins kSystemBuiltins("java/lang/System", {
                                                       leaf<nano_time>("nanoTime"),
                                                       leaf<current_time_millis>("currentTimeMillis"),
                                                       builtin<set_standard_stream<kSystemIn>>("setIn0"),
                                                       builtin<set_standard_stream<kSystemOut>>("setOut0"),
                                                       builtin<set_standard_stream<kSystemErr>>("setErr0"),
                                                   });
const Builtins kRuntimeBuiltins("java/lang/Runtime", {
                                                         builtin<collect_garbage>("gc"),
                                                         builtin<total_memory>("totalMemory"),
                                                         builtin<max_memory>("maxMemory"),
                                                         builtin<free_memory>("freeMemory"),
                                                         builtin<available_processors>("availableProcessors"),
                                                     });
const Builtins kVmBuiltins("jdk/internal/misc/VM", {
                                                       leaf<nanos_since_second>("getNanoTimeAdjustment"),
                                                       builtin<runtime_arguments>("getRuntimeArguments"),
                                                   });

const Builtins kInputArgumentsBuiltins("sun/management/VMManagementImpl",
                                       {builtin<runtime_arguments>("getVmArguments0")});

}  // namespace
}  // namespace tenure::runtime::jdk
