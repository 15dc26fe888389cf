#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

#include "gc/parts/work_stealing.h"
#include "gc/parts/worker_gang.h"

namespace tenure::gc {
namespace {

class ParallelWork : public testing::TestWithParam<uint32_t> {
 protected:
  WorkerGang gang_{"test", GetParam()};
};

TEST_P(ParallelWork, EachWorkerRunsOncePerTask) {
  constexpr int kTasks = 500;
  std::vector<int> runs(gang_.size());
  for (int i = 0; i < kTasks; ++i) gang_.run([&](uint32_t worker) { ++runs[worker]; });
  EXPECT_THAT(runs, testing::Each(kTasks));
}

TEST_P(ParallelWork, EachNodeOfATreeIsVisitedOnce) {
  constexpr uint32_t kNodes = 200'000;
  WorkStealing<uint32_t> team(gang_.size());
  std::vector<uint8_t> visits(kNodes);
  team.deque(0).push(0);
  gang_.run([&](uint32_t worker) {
    team.process_all(worker, [&](uint32_t node) {
      ++visits[node];
      for (uint32_t child = 3 * node + 1; child <= 3 * node + 3 && child < kNodes; ++child)
        team.deque(worker).push(child);
    });
  });
  EXPECT_EQ(std::ranges::count(visits, 1), kNodes);
  EXPECT_TRUE(team.empty());
}

TEST_P(ParallelWork, AbandonedItemsWaitForTheNextJob) {
  WorkStealing<int> team(gang_.size());
  gang_.run([&](uint32_t worker) {
    team.work(worker, [&] {
      team.deque(worker).push(1);
      return false;
    });
  });
  uint32_t total = 0;
  team.process_all(0, [&](int item) { total += item; });
  EXPECT_EQ(total, gang_.size());
}

INSTANTIATE_TEST_SUITE_P(Workers, ParallelWork, testing::Values(1, 2, 8));

}  // namespace
}  // namespace tenure::gc
