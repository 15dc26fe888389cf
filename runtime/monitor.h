#pragma once

#include "runtime/java_thread.h"

namespace tenure::runtime {

// The uncontended cases, inline for the interpreter. False means: use the function below. They never poll.
inline bool try_enter_monitor(JavaThread& thread, Object* object);
inline bool try_exit_monitor(JavaThread& thread, Object* object);

void enter_monitor(JavaThread& thread, Handle object);
bool exit_monitor(JavaThread& thread, Object* object);  // False when the thread is not the owner. Never collects.
bool holds_monitor(JavaThread& thread, Object* object);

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
