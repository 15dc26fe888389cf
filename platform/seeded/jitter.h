#pragma once

#include <cstdint>
#include <random>

namespace tenure::platform::seeded {

// Everything that the seed decides. Times are in virtual nanoseconds.
class Jitter {
 public:
  explicit Jitter(uint64_t seed) : random_(seed) {}

  // Differs between seeds, because the JDK seeds Random and the order of Set.of() from System.nanoTime().
  int64_t start_time() { return between(1'000'000'000'000, 2'000'000'000'000); }

  // How far a thread may run past the next in line. A hand-over costs microseconds of real time, so most leads are
  // long. Now and then comes a burst of short ones, in which threads move almost in step.
  int64_t lead() {
    if (short_leads_left_ == 0 && one_in(kTurnsPerBurst)) short_leads_left_ = between(1, kTurnsPerBurst);
    if (short_leads_left_ == 0) return between(10'000, 150'000);
    --short_leads_left_;
    return of_any_size(4, 9);
  }

  // From a wake-up, or the start of a thread, until it runs.
  int64_t wake_delay() { return of_any_size(1000, 6); }

  // Usually zero. Otherwise the system has taken the processor away, which leaves a narrow window wide open.
  int64_t stall() { return one_in(256) ? of_any_size(16'000, 6) : 0; }

 private:
  static constexpr int64_t kTurnsPerBurst = 48;

  // The standard fixes the engine's numbers but not its distributions', and a seed must mean the same in any build.
  int64_t between(int64_t low, int64_t high) { return low + static_cast<int64_t>(random_() >> 1) % (high - low); }
  bool one_in(int64_t chances) { return between(0, chances) == 0; }
  int64_t of_any_size(int64_t least, int doublings) {
    const int64_t low = least << between(0, doublings);
    return between(low, 2 * low);
  }

  std::mt19937_64 random_;
  int64_t short_leads_left_ = 0;
};

}  // namespace tenure::platform::seeded
