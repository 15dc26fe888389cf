#pragma once

#include "runtime/class.h"
#include "runtime/java_thread.h"

namespace tenure::runtime {

// Keeps the pending exception as the entry's outcome if it is a LinkageError, and throws it on. Returns only when
// another thread has settled the entry first.
PoolCache::Entry remember_failure(JavaThread& thread, Class& from, uint16_t index);
[[noreturn]] void repeat_failure(JavaThread& thread, gc::AnySlot* first_error);

// JVMS 5.4.3: every attempt to resolve a pool entry ends as the first did. Gives a result, or throws.
template <class Resolve>
PoolCache::Entry resolve_once(JavaThread& thread, Class& from, uint16_t index, Resolve resolve) {
  PoolCache::Entry entry = from.pool_cache()[index];
  if (entry.is_empty()) {
    try {
      entry = from.pool_cache().settle(index, resolve());
    } catch (const JavaException&) {
      entry = remember_failure(thread, from, index);
    }
  }
  if (auto* error = entry.get<gc::AnySlot>(PoolCache::Kind::kFailure)) repeat_failure(thread, error);
  return entry;
}

}  // namespace tenure::runtime
