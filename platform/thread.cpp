#include "platform/thread.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <memory>
#include <string>
#include <system_error>
#include <utility>

#include "platform/machine.h"

namespace tenure::platform {
namespace {

struct ThreadStart {
  std::string name;
  std::function<void()> body;
};

void* run_thread(void* argument) {
  const std::unique_ptr<ThreadStart> start(static_cast<ThreadStart*>(argument));
  constexpr size_t kLongestName = 15;  // Linux refuses a longer one.
  pthread_setname_np(pthread_self(), start->name.substr(0, kLongestName).c_str());
  start->body();
  return nullptr;
}

}  // namespace

Thread::Thread(std::string_view name, size_t stack_bytes, std::function<void()> body) {
  auto* start = new ThreadStart{std::string(name), std::move(body)};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stack_bytes != 0) pthread_attr_setstacksize(&attributes, std::max<size_t>(stack_bytes, PTHREAD_STACK_MIN));
  pthread_t handle{};
  const int error = pthread_create(&handle, &attributes, run_thread, start);
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    delete start;
    throw std::system_error(error, std::generic_category(), "cannot start a thread");
  }
  handle_ = handle;
}

Thread::Thread(Thread&& other) noexcept : handle_(std::exchange(other.handle_, std::nullopt)) {}

Thread& Thread::operator=(Thread&& other) noexcept {
  std::swap(handle_, other.handle_);
  return *this;
}

Thread::~Thread() {
  if (handle_) pthread_detach(*handle_);
}

void Thread::join() {
  if (handle_) pthread_join(*handle_, nullptr);
  handle_.reset();
}

void yield() { sched_yield(); }

void spin_pause() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  std::atomic_signal_fence(std::memory_order_seq_cst);
#endif
}

int processor_count() {
  static const int count = [] {
    cpu_set_t allowed;
    const int usable = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : total_processors();
    return std::min(usable, ControlGroup().processor_limit().value_or(usable));
  }();
  return count;
}

}  // namespace tenure::platform
