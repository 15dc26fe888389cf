
#include <unordered_map>

#include "platform/thread.h"
#include "runtime/backtrace.h"
#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_threads.h"
#include "runtime/loading.h"
#include "runtime/monitor.h"
#include "runtime/thread_dump.h"
#include "runtime/threads.h"
#include "runtime/waiting.h"

namespace tenure::runtime::jdk {
namespace {

Object* current_thread_object(JavaThread& thread) { return thread.object(); }

void yield_thread(JavaThread& thread) {
  const gc::SafeRegion safe(thread);
  platform::yield();
}

bool thread_holds_lock(JavaThread& thread, Handle object) {
  if (!object) throw_null_pointer(thread);
  return holds_monitor(thread, object.get());
}

void interrupt_thread(JavaThread& /*thread*/, Object* target) { wake_interrupted(target); }

// Priorities and names stay in the Thread object, and the interrupt event exists only on Windows.
void ignore_thread_hint(JavaThread& /*thread*/) {}

void refuse_asynchronous_control(JavaThread& thread) {
  throw_new(thread, "java/lang/UnsupportedOperationException", "Thread.stop, suspend and resume are not supported");
}

Array* all_threads(JavaThread& thread) { return new_thread_array(thread, live_thread_objects(thread)); }

// Native in the early updates of JDK 17.
bool thread_is_alive(JavaThread& /*thread*/, Object* self) { return kThreadDoorbell.get(self) != nullptr; }

// A thread that is not alive gets null.
Handle dump_thread_stacks(JavaThread& thread, Handle targets) {
  const int32_t count = targets.array()->length();
  const auto id_at = [&](int32_t i) { return kThreadId.get(load_element(targets.array(), i)); };
  std::unordered_map<int64_t, int32_t> index_by_id;
  for (int32_t i = 0; i < count; ++i) index_by_id[id_at(i)] = i;

  Class& trace_class = array_class(thread, kStackTraceElement.loaded(thread));
  const Handle traces = thread.keep(new_object_array(thread, trace_class, count));
  const auto wanted = [&](Object* candidate) { return index_by_id.contains(kThreadId.get(candidate)); };
  for (const ThreadSnapshot& snapshot : snapshot_threads(thread, stack_trace_limit(), wanted)) {
    Array* trace = new_stack_trace(thread, snapshot.frames);
    store_element(traces.array(), index_by_id[kThreadId.get(snapshot.thread.get())], trace);
  }
  return traces;
}

const Builtins kThreadBuiltins("java/lang/Thread", {
                                                       leaf<current_thread_object>("currentThread"),
                                                       leaf<thread_is_alive>("isAlive"),
                                                       builtin<start_thread>("start0"),
                                                       builtin<yield_thread>("yield"),
                                                       builtin<sleep_thread>("sleep", "(J)V"),
                                                       builtin<thread_holds_lock>("holdsLock"),
                                                       leaf<interrupt_thread>("interrupt0"),
                                                       leaf<ignore_thread_hint>("clearInterruptEvent"),
                                                       leaf<ignore_thread_hint>("setPriority0"),
                                                       leaf<ignore_thread_hint>("setNativeName"),
                                                       builtin<refuse_asynchronous_control>("stop0"),
                                                       builtin<refuse_asynchronous_control>("suspend0"),
                                                       builtin<refuse_asynchronous_control>("resume0"),
                                                       builtin<all_threads>("getThreads"),
                                                       builtin<dump_thread_stacks>("dumpThreads"),
                                                   });

const Builtins kThreadListBuiltins("sun/management/ThreadImpl", {builtin<all_threads>("getThreads")});

void unsafe_park(JavaThread& thread, Handle /*unsafe*/, bool is_absolute, int64_t time) {
  park_thread(thread, is_absolute, time);
}

void unsafe_unpark(JavaThread& /*thread*/, Object* /*unsafe*/, Object* target) {
  if (kThread.is_instance(target)) unpark_thread(target);
}

const Builtins kParkingBuiltins("jdk/internal/misc/Unsafe",
                                {builtin<unsafe_park>("park"), leaf<unsafe_unpark>("unpark")});

}  // namespace
}  // namespace tenure::runtime::jdk
