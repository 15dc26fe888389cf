#pragma once

#include <string_view>

#include "runtime/loading.h"
#include "runtime/monitor.h"

namespace tenure::runtime {

// What loading.cpp and defining.cpp share.

// Throws ClassCircularityError if this thread is loading the supertypes of that very class (JVMS 5.3.5).
void refuse_circularity(JavaThread& thread, const ClassLoader& loader, std::string_view name);

// Makes `loader` an initiating loader of `cls`, and gives the class that the name now means to it. Throws LinkageError
// when that would break a loader constraint.
Class& record_initiating_loader(JavaThread& thread, ClassLoader& loader, Class& cls);

// A loader that is not parallel-capable works on one class at a time, under its own monitor.
class LoaderLock {
 public:
  LoaderLock(JavaThread& thread, const ClassLoader& loader) {
    if (!loader.is_parallel_capable()) monitor_.emplace(thread, thread.keep(loader.object()));
  }

 private:
  std::optional<Synchronized> monitor_;
};

}  // namespace tenure::runtime
