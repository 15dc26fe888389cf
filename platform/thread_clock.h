#pragma once

#include <cstdint>
#include <ctime>

namespace tenure::platform {

namespace seeded {
struct Player;
}

// The processor time of the thread that made it. Any thread may read it, while that one lives.
class ThreadClock {
 public:
  ThreadClock();

  int64_t total_nanos() const;
  int64_t user_nanos() const;

 private:
  clockid_t id_{};
  const seeded::Player* player_;  // Null in a normal run.
};

}  // namespace tenure::platform
