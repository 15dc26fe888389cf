#include "platform/machine_stack.h"

#include <pthread.h>

namespace tenure::platform {

uintptr_t stack_bottom() {
  pthread_attr_t attributes;
  void* bottom = nullptr;
  size_t bytes = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &bottom, &bytes);
    pthread_attr_destroy(&attributes);
  }
  return reinterpret_cast<uintptr_t>(bottom);
}

}  // namespace tenure::platform
