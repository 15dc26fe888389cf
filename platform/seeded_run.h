#pragma once

#include <cstddef>
#include <cstdint>

namespace tenure::platform {

// While one exists, threads take turns and every clock is virtual (-XX:Seed). seeded/scheduler.h tells how.
// Make it before starting any thread, and destroy it, if at all, on the same thread and after joining the others.
class SeededRun {
 public:
  // The machine that such a run believes in, so that it sizes its heap and its workers alike everywhere.
  static constexpr int kDefaultProcessors = 4;
  static constexpr size_t kMemoryBytes = size_t{8} << 30;

  explicit SeededRun(uint64_t seed);
  ~SeededRun();
  SeededRun(const SeededRun&) = delete;
  SeededRun& operator=(const SeededRun&) = delete;

  static uint64_t seed();
};

namespace seeded {

class Scheduler;
inline constinit Scheduler* scheduler = nullptr;  // Null in a normal run.

inline constinit thread_local int64_t nanos_left_in_turn = 0;
void end_turn();

}  // namespace seeded

inline bool is_seeded() { return seeded::scheduler != nullptr; }

// Tells a seeded run that this thread did about this much work, and may let another take its turn. Otherwise free.
inline void count_work(int64_t nanos) {
  if (is_seeded()) [[unlikely]] {
    if ((seeded::nanos_left_in_turn -= nanos) < 0) seeded::end_turn();
  }
}

}  // namespace tenure::platform
