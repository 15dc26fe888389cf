#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace tenure::platform {

// An OS thread. One that is destroyed without join() runs on, detached.
class Thread {
 public:
  // Throws std::system_error when the system refuses.
  Thread(std::string_view name, size_t stack_bytes, std::function<void()> body);
  void join();
};

void yield();
void spin_pause();  // The body of every spin loop.

// Tells a seeded run that this thread did about this much work, and lets another take its turn. Otherwise free.
void count_work(int64_t nanos);

// Surrounds a call into foreign code, which may block where a seeded run cannot see it.
class ForeignCall {
 public:
  ForeignCall();
  ~ForeignCall();
};

int processor_count();

}  // namespace tenure::platform
