#include <gmock/gmock.h>

#include <algorithm>

#include "gc/parallel/parallel_sizes.h"
#include "gc/parallel/size_policy.h"
#include "platform/clock.h"
#include "tests/gc/graph_model.h"

namespace tenure::gc {
namespace {

const CollectorInfo& parallel() { return *std::ranges::find(collectors(), "Parallel", &CollectorInfo::name); }

Options with_young(Options options, size_t bytes) {
  options.new_size = options.max_new_size = bytes;
  return options;
}

// -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8
Options parallel_textbook() {
  Options options = verifying(with_young(heap_of(20 * kMB), 10 * kMB));
  options.given_flags = {"SurvivorRatio"};
  return options;
}

TEST(Parallel, FirstSizesAreHotSpots) {
  const auto kilobytes = [](const Options& options) {
    const GenerationSizes sizes = parallel_sizes(options);
    return std::array{sizes.initial_young.eden / kKB, sizes.initial_young.survivor / kKB,
                      sizes.reserved_young.survivor / kKB, sizes.initial_old / kKB};
  };
  EXPECT_THAT(kilobytes(parallel_textbook()), testing::ElementsAre(8192, 1024, 1024, 10240));
  EXPECT_THAT(kilobytes(heap_of(32 * kMB)), testing::ElementsAre(8704, 1024, 3584, 22016));
}

TEST(Parallel, AFourthArrayOfHalfOfEdenGoesStraightToTheOldGeneration) {
  TestVm vm(parallel(), parallel_textbook());
  TestThread thread(vm);
  for (const size_t megabytes : {2, 2, 2, 4}) thread.root(thread.make_bytes(megabytes * kMB));
  EXPECT_TRUE(vm.events.pauses.empty());
  const HeapSnapshot heap = vm.heap->snapshot();
  EXPECT_EQ(heap.generations[0].used / kKB, 6144);
  EXPECT_EQ(heap.generations[1].name, "ParOldGen");
  EXPECT_EQ(heap.generations[1].used / kKB, 4096);
}

TEST(Parallel, ErgonomicsCollectsAnOldGenerationThatCannotTakeTheUsualPromotion) {
  TestVm vm(parallel(), parallel_textbook());
  TestThread thread(vm);
  for (int i = 0; i < 3; ++i) thread.root(thread.make_bytes(2 * kMB));
  thread.make_garbage_until_a_pause();
  thread.make_garbage_until_a_pause();
  ASSERT_EQ(vm.events.pauses.size(), 2);
  EXPECT_EQ(vm.events.pauses[1].kind, "Full");
  EXPECT_EQ(vm.events.pauses[1].cause, "Ergonomics");
}

// Keeps one object in four, so that each collection of a nearly full heap frees a little.
std::string_view reason_for_running_out(bool use_limit) {
  Options options = heap_of(4 * kMB);
  options.use_gc_overhead_limit = use_limit;
  options.gc_time_limit = 0;  // So that the test does not depend on the machine's speed.
  TestVm vm(parallel(), options);
  TestThread thread(vm);
  Object*& head = thread.root();
  for (uint32_t i = 0; Object* cell = thread.make(vm.pair); ++i) {
    if (i % 4 != 0) continue;
    vm.set(cell, 0, head);
    head = cell;
  }
  const std::string_view reason = vm.heap->out_of_memory_reason();
  head = nullptr;
  EXPECT_NE(thread.make_bytes(kMB), nullptr);
  return reason;
}

TEST(Parallel, GivesUpOnAHeapThatIsNearlyFull) {
  EXPECT_EQ(reason_for_running_out(true), "GC overhead limit exceeded");
  EXPECT_EQ(reason_for_running_out(false), "Java heap space");
}

TEST(Parallel, RandomGraphsMatchTheModelWithAnyNumberOfWorkers) {
  uint32_t seed = 0;
  for (const uint32_t workers : {1, 3, 8}) {
    for (const bool parallel_old : {true, false}) {
      SCOPED_TRACE("seed " + std::to_string(++seed));
      Options options = verifying(with_young(heap_of(4 * kMB), seed % 3 == 0 ? 3584 * kKB : 2 * kMB));
      options.parallel_gc_threads = workers;
      options.use_parallel_old_gc = parallel_old;
      TestVm vm(parallel(), options);
      TestThread thread(vm);
      GraphModel(vm, thread, seed, kMB).run(60'000);
      EXPECT_GT(vm.events.pauses.size(), 1);
    }
  }
}

TEST(Parallel, WorkersRecoverFromFailedPromotion) {
  constexpr uint32_t kLists = 5000;
  Options options = parallel_textbook();
  options.parallel_gc_threads = 4;
  TestVm vm(parallel(), options);
  TestThread thread(vm);
  thread.make_bytes(9 * kMB);
  Object*& lists = thread.root(thread.make_objects(kLists));
  uint32_t made = 0;
  while (vm.events.pauses.empty()) {
    Object* cell = thread.make(vm.pair, ++made);
    vm.set(cell, 0, vm.get(lists, made % kLists));
    vm.set(cell, 1, vm.get(lists, (made - 1) % kLists));  // So that workers race for the same objects.
    vm.set(lists, made % kLists, cell);
  }
  EXPECT_EQ(vm.events.failures.size(), 1);
  for (Object* cell = vm.get(lists, made % kLists); made > 0; cell = vm.get(cell, 1)) ASSERT_EQ(id_of(cell), made--);
}

// Feeds a policy with young collections of a chosen length, one every 100 ms.
struct PolicyLab {
  explicit PolicyLab(const Options& flags) : options(flags) {}

  void collect(int times, int64_t pause_micros, size_t surviving = 0, double resurvival = 0) {
    for (int i = 0; i < times; ++i) {
      ScavengeResult result;
      result.ages[1] = std::min(surviving, policy.young().survivor);
      result.overflow_bytes = surviving - result.ages[1];
      result.resurvived_bytes = static_cast<size_t>(resurvival * static_cast<double>(result.ages[1]));
      now += 100 * platform::kNanosPerMilli;
      policy.after_young_collection(now - 1000 * pause_micros, now, result, result.ages[1]);
    }
  }

  Options options;
  GenerationSizes limits = parallel_sizes(options);
  SizePolicy policy{options, limits, 0};
  int64_t now = 0;
};

Options growable_heap() {
  Options options = heap_of(300 * kMB);
  options.initial_heap_size = 30 * kMB;
  return options;
}

TEST(SizePolicy, GrowsForThroughputAndThenShrinksForFootprint) {
  PolicyLab lab(growable_heap());
  lab.collect(10, 5000);
  EXPECT_EQ(lab.policy.young().total(), 100 * kMB);
  lab.collect(100, 500);
  EXPECT_EQ(lab.policy.young().total(), 10 * kMB);
}

TEST(SizePolicy, ThePauseGoalComesBeforeThroughput) {
  Options options = growable_heap();
  options.max_gc_pause_millis = 2;
  PolicyLab lab(options);
  lab.collect(3, 5000);
  EXPECT_LT(lab.policy.young().total(), 6 * kMB);
}

TEST(SizePolicy, WithFixedSizesOnlyTheSplitAndTheThresholdAdapt) {
  PolicyLab lab(with_young(heap_of(128 * kMB), 32 * kMB));
  lab.collect(10, 5000, 7 * kMB);
  lab.policy.after_full_collection(lab.now, lab.now + platform::kNanosPerSecond, kMB, 0);
  EXPECT_EQ(lab.policy.young().total(), 32 * kMB);
  EXPECT_EQ(lab.policy.young().survivor, 7 * kMB);
  EXPECT_EQ(lab.policy.old(), 96 * kMB);
  EXPECT_EQ(lab.policy.tenuring_threshold(), 1);
}

TEST(SizePolicy, SurvivorSpacesDoNotGrowForObjectsThatNeverDieThere) {
  PolicyLab lab(with_young(heap_of(128 * kMB), 32 * kMB));
  lab.collect(10, 5000, 7 * kMB, 1);
  EXPECT_EQ(lab.policy.young().survivor, 4 * kMB);
}

TEST(SizePolicy, SurvivorSpacesDoNotGrowForMoreThanTheyCouldEverHold) {
  PolicyLab lab(with_young(heap_of(128 * kMB), 32 * kMB));
  lab.collect(10, 5000, 20 * kMB);
  EXPECT_EQ(lab.policy.young().survivor, 4 * kMB);
}

TEST(SizePolicy, CanBeTurnedOff) {
  Options options = growable_heap();
  options.use_adaptive_size_policy = false;
  PolicyLab lab(options);
  lab.collect(10, 5000, 7 * kMB);
  EXPECT_EQ(lab.policy.young().eden, lab.limits.initial_young.eden);
  EXPECT_EQ(lab.policy.tenuring_threshold(), 7);
}

}  // namespace
}  // namespace tenure::gc
