#pragma once

#include "runtime/java_thread.h"

namespace tenure::runtime {

// The uncontended cases, inline for the interpreter. False means: use the function below. They never poll.
// No function here takes a null object.
inline bool try_enter_monitor(JavaThread& thread, Object* object) {
  LockStack& locks = thread.locks();
  if (locks.is_full()) return false;
  const gc::Header header = object->header();
  const bool nested = header.lock() != gc::Header::Lock::kUnlocked;
  if (nested ? locks.top().object != object
             : !object->replace_header(header, header.with_lock(gc::Header::Lock::kThin))) {
    return false;
  }
  locks.push(object, nested);
  return true;
}

inline bool try_exit_monitor(JavaThread& thread, Object* object) {
  LockStack& locks = thread.locks();
  if (locks.top().object != object) return false;
  if (!locks.top().nested) {
    const gc::Header thin = object->header().with_lock(gc::Header::Lock::kThin);  // So an inflated lock fails.
    if (!object->replace_header(thin, thin.with_lock(gc::Header::Lock::kUnlocked))) return false;
  }
  locks.pop();
  return true;
}

void enter_monitor(JavaThread& thread, Handle object);
bool exit_monitor(JavaThread& thread, Object* object);  // False when the thread is not the owner. Never collects.
bool holds_monitor(JavaThread& thread, Object* object);
void exit_all_monitors(JavaThread& thread);

// Object.wait(), notify() and notifyAll(), with their exceptions (JLS 17.2). A timeout of 0 means none.
void wait_on_monitor(JavaThread& thread, Handle object, int64_t timeout_millis);
enum class Notify { kOne, kAll };
void notify_monitor(JavaThread& thread, Object* object, Notify whom);

int32_t identity_hash(JavaThread& thread, Object* object);  // Never collects.

// A `synchronized` block in C++.
class Synchronized {
 public:
  Synchronized(JavaThread& thread, Handle object) : thread_(thread), object_(object) { enter_monitor(thread, object); }
  ~Synchronized() { exit_monitor(thread_, object_.get()); }
  Synchronized(const Synchronized&) = delete;
  Synchronized& operator=(const Synchronized&) = delete;

 private:
  JavaThread& thread_;
  Handle object_;
};

}  // namespace tenure::runtime
