#pragma once

#include <cstdint>
#include <ctime>

namespace tenure::platform {

// The processor time of the thread that made it. Any thread may read it, while that one lives.
class ThreadClock {
 public:
  ThreadClock();

  int64_t total_nanos() const;
  int64_t user_nanos() const;

 private:
  clockid_t id_{};
};

}  // namespace tenure::platform
