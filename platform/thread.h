#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "platform/seeded_run.h"

namespace tenure::platform {

// An OS thread. One that is destroyed without join() runs on, detached.
class Thread {
 public:
  // Throws std::system_error when the system refuses. A stack size of 0 means the system's default.
  Thread(std::string_view name, size_t stack_bytes, std::function<void()> body);
  Thread(Thread&& other) noexcept;
  Thread& operator=(Thread&& other) noexcept;
  ~Thread();
  void join();

 private:
  struct Life;
  static void* run(void* life);

  std::optional<pthread_t> handle_;
  std::shared_ptr<Life> life_;
};

void yield();
void spin_pause();  // The body of every spin loop.

// Those that this process may use, given its affinity and its container's quota, unless a count was chosen.
int processor_count();
void choose_processor_count(std::optional<int> count);  // -XX:ActiveProcessorCount. Before any thread starts.
std::optional<int> chosen_processor_count();

uint64_t thread_id();  // The kernel's, or in a seeded run the thread's place in the order of starting.

}  // namespace tenure::platform
