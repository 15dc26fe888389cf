#include <atomic>

#include "platform/thread.h"
#include "tests/gc/graph_model.h"

namespace tenure::gc {
namespace {

// Each seed also picks the flags, so that odd sizes and thresholds get their turn.
Options random_options(uint32_t seed) {
  std::mt19937 random(seed);
  Options options = heap_of(8 * kMB);
  if (random() % 2 == 0) options.initial_heap_size = 2 * kMB;
  if (random() % 3 != 0) options.new_size = options.max_new_size = 256 * kKB << random() % 3;
  options.survivor_ratio = 1 + random() % 8;
  options.max_tenuring_threshold = random() % 17;
  if (random() % 3 == 0) options.pretenure_size_threshold = 1000;
  if (seed % 3 == 0) {  // An old generation so small that promotion fails and compaction overflows it.
    options.initial_heap_size = options.max_heap_size = 4 * kMB;
    options.new_size = options.max_new_size = 4 * kMB - (64 * kKB << random() % 3);
    options.survivor_ratio = 30;
    options.collect_every = 5000;
  }
  return verifying(options);
}

TEST_P(EveryCollector, RandomGraphsMatchTheModel) {
  for (uint32_t seed = 1; seed <= 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    TestVm vm(collector(), random_options(seed));
    TestThread thread(vm);
    GraphModel(vm, thread, seed, kMB).run(60'000);
    EXPECT_GT(vm.events.pauses.size(), 1);
  }
}

TEST_P(EveryCollector, RandomGraphsSurviveConstantCollection) {
  Options options = verifying(heap_of(8 * kMB));
  options.collect_every = 3;
  TestVm vm(collector(), options);
  TestThread thread(vm);
  GraphModel(vm, thread, 1, 64 * kKB).run(3000);
  EXPECT_GT(vm.events.pauses.size(), 500);
}

TEST_P(EveryCollector, ThreadsKeepTheirGraphsWhileOthersComeAndGo) {
  TestVm vm(collector(), verifying(heap_of(8 * kMB)));
  std::vector<platform::Thread> threads;
  for (uint32_t seed = 10; seed <= 40; seed += 10) {
    threads.emplace_back("graph", 0, [&vm, seed] {
      for (uint32_t round = 0; round < 4; ++round) {
        SCOPED_TRACE("seed " + std::to_string(seed + round));
        TestThread thread(vm);
        GraphModel(vm, thread, seed + round, 256 * kKB).run(10'000);
      }
    });
  }
  for (platform::Thread& thread : threads) thread.join();
  EXPECT_GE(vm.events.pauses.size(), 4);
}

// Threads swap objects through one shared array. Each object names its partner, and none may be lost or doubled.
TEST_P(EveryCollector, ThreadsShareObjects) {
  constexpr uint32_t kSlots = 500, kThreads = 4, kSwaps = 50'000;
  TestVm vm(collector(), verifying(heap_of(4 * kMB)));
  TestThread main(vm);
  AnySlot* shared = vm.heap->strong_roots().add(main.make_objects(kSlots));
  const Access& access = vm.heap->access();
  std::atomic<uint64_t> sum_taken{0};
  const auto take = [&](Object* pair) {
    EXPECT_TRUE(pair == nullptr || id_of(vm.get(pair, 0)) == id_of(pair));
    sum_taken += id_of(pair);
  };
  {
    const SafeRegion safe(main);
    std::vector<platform::Thread> threads;
    for (uint32_t first = 1; first <= kThreads; ++first) {
      threads.emplace_back("swapper", 0, [&, first] {
        TestThread thread(vm);
        Object*& partner = thread.root();
        for (uint32_t id = first; id <= kThreads * kSwaps; id += kThreads) {
          partner = thread.make_bytes(id % 100, id);
          Object* pair = thread.make(vm.pair, id);
          vm.set(pair, 0, partner);
          take(access.exchange(vm.slot(access.load(shared), id / kThreads % kSlots), pair));
          if (id % 7 == 0) const SafeRegion native_call(thread);
        }
      });
    }
    for (platform::Thread& thread : threads) thread.join();
  }
  for (uint32_t i = 0; i < kSlots; ++i) take(vm.get(access.load(shared), i));
  constexpr uint64_t kLastId = uint64_t{kThreads} * kSwaps;
  EXPECT_EQ(sum_taken, kLastId * (kLastId + 1) / 2);
}

TEST_P(EveryCollector, StoppingTheWorldHaltsRunningThreads) {
  TestVm vm(collector(), heap_of(4 * kMB));
  std::atomic<bool> done{false};
  std::atomic<int64_t> progress{0};
  platform::Thread runner("runner", 0, [&] {
    TestThread thread(vm);
    for (; !done; ++progress) {
      if (thread.poll_requested()) thread.poll();
    }
  });
  while (progress == 0) platform::yield();
  {
    TestThread main(vm);
    for (int i = 0; i < 50; ++i) {
      vm.heap->with_world_stopped(main, "Test", [&] {
        const int64_t before = progress;
        platform::yield();
        EXPECT_EQ(progress, before);
      });
    }
  }
  done = true;
  runner.join();
}

}  // namespace
}  // namespace tenure::gc
