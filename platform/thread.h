#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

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
  std::optional<pthread_t> handle_;
};

void yield();
void spin_pause();  // The body of every spin loop.

// Whether threads take turns, as -XX:Seed asks.
inline bool is_seeded() { return false; }

// Tells a seeded run that this thread did about this much work, and lets another take its turn. Otherwise free.
inline void count_work(int64_t /*nanos*/) {}

// Surrounds a call into foreign code, which may block where a seeded run cannot see it.
class [[maybe_unused]] ForeignCall {
 public:
  ForeignCall() = default;
  ForeignCall(const ForeignCall&) = delete;
  ForeignCall& operator=(const ForeignCall&) = delete;
};

int processor_count();  // Those that this process may use, given its affinity and its container's quota.

}  // namespace tenure::platform
