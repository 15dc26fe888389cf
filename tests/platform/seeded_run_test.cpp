#include "platform/seeded_run.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "platform/clock.h"
#include "platform/sync.h"
#include "platform/thread.h"
#include "platform/thread_clock.h"

namespace tenure::platform {
namespace {

class SeededRunTest : public ::testing::Test {
 protected:
  void TearDown() override { choose_processor_count(std::nullopt); }

  // Each of the threads takes this many steps. Needs no lock, because they take turns.
  template <class Step>
  static void take_steps(int threads, int steps, int64_t nanos_each, const Step& step) {
    std::vector<Thread> team;
    team.reserve(threads);
    for (int self = 0; self < threads; ++self) {
      team.emplace_back("player", 0, [=, &step] {
        for (int i = 0; i < steps; ++i) {
          step(self);
          count_work(nanos_each);
        }
      });
    }
    for (Thread& thread : team) thread.join();
  }

  static std::string order_of_steps(uint64_t seed) {
    const SeededRun run(seed);
    std::string order;
    take_steps(3, 200'000, 20, [&](int self) { order += static_cast<char>('a' + self); });
    return order;
  }
};

TEST_F(SeededRunTest, TheSeedAloneDecidesTheOrder) {
  EXPECT_TRUE(order_of_steps(1) == order_of_steps(1));
  std::set<std::string> orders;
  for (uint64_t seed = 0; seed < 8; ++seed) orders.insert(order_of_steps(seed));
  EXPECT_EQ(orders.size(), 8);
}

TEST_F(SeededRunTest, HandOversAreRareButSomeTurnsAreOneStepLong) {
  size_t steps = 0, hand_overs = 0, single_steps = 0;
  for (uint64_t seed = 0; seed < 8; ++seed) {
    const std::string order = order_of_steps(seed);
    steps += order.size();
    for (size_t i = 2; i < order.size(); ++i) {
      hand_overs += order[i] != order[i - 1];
      single_steps += order[i] != order[i - 1] && order[i - 1] != order[i - 2];
    }
  }
  EXPECT_LT(hand_overs, steps / 1000);
  EXPECT_GT(single_steps, 0);
}

TEST_F(SeededRunTest, WorkIsSharedAmongTheVirtualProcessors) {
  for (const int processors : {1, 2, 4, 16}) {
    choose_processor_count(processors);
    const SeededRun run(1);
    take_steps(4, 100'000, 1000, [](int) {});
    const auto ideal = static_cast<double>(400 * kNanosPerMilli) / std::min(processors, 4);
    EXPECT_NEAR(uptime_nanos(), ideal, ideal / 10) << processors;
    EXPECT_NEAR(process_cpu_time().user_nanos, 400 * kNanosPerMilli, kNanosPerMilli) << processors;
  }
}

TEST_F(SeededRunTest, TimeNeverGoesBackBetweenThreads) {
  const SeededRun run(2);
  std::vector<int64_t> readings;
  take_steps(4, 5000, 700, [&](int) { readings.push_back(monotonic_nanos()); });
  EXPECT_TRUE(std::is_sorted(readings.begin(), readings.end()));
}

TEST_F(SeededRunTest, ASleepEndsAtItsDeadlineAndIsNotWork) {
  const SeededRun run(3);
  const ThreadClock clock;
  const int64_t deadline = monotonic_nanos() + 86'400 * kNanosPerSecond;
  EXPECT_FALSE(Parker().park_until(deadline));
  const int64_t late = monotonic_nanos() - deadline;
  EXPECT_TRUE(late >= 0 && late < kNanosPerMilli) << late;
  EXPECT_LT(clock.total_nanos(), kNanosPerMilli);
}

TEST_F(SeededRunTest, AMutexExcludesAcrossTurns) {
  const SeededRun run(4);
  Mutex mutex;
  int total = 0;
  take_steps(5, 2000, 100, [&](int) {
    const std::lock_guard lock(mutex);
    const int seen = total;
    count_work(1000);
    total = seen + 1;
  });
  EXPECT_EQ(total, 10'000);
}

TEST_F(SeededRunTest, ASignalHandlerWakesASleeper) {
  static Parker parker;
  const SeededRun run(5);
  bool woken = false;
  Thread sleeper("sleeper", 0, [&] { woken = parker.park_until(monotonic_nanos() + kNanosPerSecond); });
  count_work(10 * kNanosPerMilli);
  const auto previous = std::signal(SIGUSR1, [](int) { parker.unpark_from_signal(); });
  std::raise(SIGUSR1);
  sleeper.join();
  std::signal(SIGUSR1, previous);
  EXPECT_TRUE(woken);
}

TEST_F(SeededRunTest, AThreadFromOutsideCanWakeAndBeWoken) {
  const SeededRun run(6);
  Parker inside, outside;
  int exchanges = 0;
  ::testing::internal::CaptureStderr();
  std::thread outsider([&] {
    for (int i = 0; i < 100; ++i) {
      outside.park();
      ++exchanges;
      inside.unpark();
    }
  });
  for (int i = 0; i < 100; ++i) {
    outside.unpark();
    inside.park();
  }
  outsider.join();
  EXPECT_EQ(exchanges, 100);
  EXPECT_NE(::testing::internal::GetCapturedStderr().find("may not repeat"), std::string::npos);
}

}  // namespace
}  // namespace tenure::platform
