#include <system_error>

#include "runtime/heap_dump/heap_dump.h"
#include "runtime/jdk/builtin.h"
#include "runtime/jdk/platform_text.h"
#include "runtime/vm.h"

namespace tenure::runtime::jdk {
namespace {

// A dump never holds unreachable objects. With `live`, a collection first clears what only weak references hold.
void dump_heap_for_bean(JavaThread& thread, Handle /*bean*/, Handle path, bool live) {
  if (!path) throw_null_pointer(thread);
  if (live) vm.heap->collect_explicitly(thread);
  try {
    dump_heap(thread, encode_for_platform(thread, path));
  } catch (const std::system_error& failure) {
    throw_new(thread, "java/io/IOException", failure.code().message());
  }
}

const Builtins kHotSpotDiagnosticBuiltins("com/sun/management/internal/HotSpotDiagnostic",
                                          {builtin<dump_heap_for_bean>("dumpHeap0")});

}  // namespace
}  // namespace tenure::runtime::jdk
