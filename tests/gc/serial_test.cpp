#include "gc/card_barrier.h"
#include "gc/parts/generation_sizes.h"
#include "tests/gc/test_vm.h"

namespace tenure::gc {
namespace {

// -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8
Options textbook() {
  Options options = verifying(heap_of(20 * kMB));
  options.new_size = options.max_new_size = 10 * kMB;
  return options;
}

struct SerialLab {
  explicit SerialLab(const Options& options = textbook()) : vm(collectors()[0], options) {}

  Object*& keep_bytes(size_t length) { return thread.root(thread.make_bytes(length)); }
  size_t tenured_used() const { return vm.heap->snapshot().generations[1].used; }
  size_t collections_until_tenured() {
    while (tenured_used() == 0) thread.make_garbage_until_a_pause();
    return vm.events.pauses.size();
  }

  TestVm vm;
  TestThread thread{vm};
};

TEST(GenerationSizes, AreHotSpots) {
  const auto kilobytes = [](const Options& options) {
    const GenerationSizes sizes = GenerationSizes::from(options);
    return std::array{sizes.initial_young.eden / kKB, sizes.initial_young.survivor / kKB, sizes.initial_old / kKB};
  };
  using Kilobytes = std::array<size_t, 3>;
  EXPECT_EQ(kilobytes(textbook()), (Kilobytes{8192, 1024, 10240}));
  EXPECT_EQ(kilobytes(heap_of(32 * kMB)), (Kilobytes{8704, 1088, 21888}));
}

TEST(Serial, ThreeArraysArePromotedToMakeRoomForAFourth) {
  SerialLab lab;
  for (const size_t megabytes : {2, 2, 2, 4}) lab.keep_bytes(megabytes * kMB);
  ASSERT_EQ(lab.vm.events.pauses.size(), 1);
  EXPECT_EQ(lab.vm.events.pauses[0].kind, "Young");
  EXPECT_EQ(lab.tenured_used() / kKB, 6144);
  EXPECT_EQ(lab.vm.heap->managers()[0].collections, 1);
  EXPECT_EQ(lab.vm.heap->pools()[0].peak.used / kKB, 6144);
}

TEST(Serial, LargeObjectsArePretenured) {
  Options options = textbook();
  options.pretenure_size_threshold = 3 * kMB;
  SerialLab lab(options);
  lab.keep_bytes(2 * kMB);
  lab.keep_bytes(4 * kMB);
  EXPECT_EQ(lab.tenured_used() / kKB, 4096);
  EXPECT_TRUE(lab.vm.events.pauses.empty());
}

TEST(Serial, ASurvivorIsPromotedWhenItPassesTheThreshold) {
  for (const uint32_t threshold : {15, 1, 0}) {
    Options options = textbook();
    options.max_tenuring_threshold = threshold;
    SerialLab lab(options);
    lab.keep_bytes(384 * kKB);
    EXPECT_EQ(lab.collections_until_tenured(), threshold + 1);
  }
}

TEST(Serial, TheThresholdAdaptsToSurvivorsSummedOverAges) {
  SerialLab lab;
  lab.keep_bytes(300 * kKB);
  lab.thread.make_garbage_until_a_pause();
  lab.keep_bytes(300 * kKB);
  EXPECT_EQ(lab.collections_until_tenured(), 3);
  EXPECT_EQ(lab.vm.events.tenurings[0].threshold, 15);
  EXPECT_EQ(lab.vm.events.tenurings[1].threshold, 2);
  EXPECT_EQ(lab.vm.events.tenurings[1].desired_survivor_bytes, 512 * kKB);
  EXPECT_EQ(lab.tenured_used() / kKB, 300);
}

TEST(Serial, YoungCollectionsResumeOnceTheProgramStopsBuilding) {
  SerialLab lab;
  for (int i = 0; i < 70; ++i) lab.keep_bytes(100 * kKB);
  for (int i = 0; i < 30; ++i) lab.thread.make_garbage_until_a_pause();
  EXPECT_EQ(lab.vm.events.pauses[1].kind, "Full");
  EXPECT_EQ(lab.vm.events.pauses.back().kind, "Young");
}

TEST(Serial, FailedPromotionIsFollowedByAFullCollection) {
  SerialLab lab;
  Object*& ballast = lab.keep_bytes(9 * kMB);
  Object*& head = lab.thread.root();
  uint32_t length = 0;
  ballast = nullptr;
  while (lab.vm.events.pauses.empty()) {
    Object* cell = lab.thread.make(lab.vm.pair, ++length);
    lab.vm.set(cell, 0, head);
    head = cell;
  }
  ASSERT_EQ(lab.vm.events.failures.size(), 1);
  EXPECT_EQ(lab.vm.events.pauses.at(1).kind, "Full");
  for (Object* cell = head; cell != nullptr; cell = lab.vm.get(cell, 0)) ASSERT_EQ(id_of(cell), length--);
  EXPECT_EQ(length, 0);
}

TEST(Serial, TheHeapFollowsTheLiveDataUpAndDown) {
  Options options = heap_of(256 * kMB);
  options.initial_heap_size = 8 * kMB;
  SerialLab lab(options);
  const size_t initial = lab.vm.heap->usage().committed;
  Object*& array = lab.keep_bytes(30 * kMB);
  lab.thread.collect();
  const HeapSnapshot grown = lab.vm.heap->snapshot();
  EXPECT_EQ(grown.generations[1].capacity / kMB, 50);  // 40% is free.
  EXPECT_EQ(grown.generations[0].spaces[0].capacity / kMB, 20);
  array = nullptr;
  for (int i = 0; i < 4; ++i) lab.thread.collect();
  EXPECT_LE(lab.vm.heap->usage().committed, initial + kSpaceAlignment);
}

TEST(VerifierDeathTest, CatchesAStoreWithoutItsBarrier) {
  SerialLab lab;
  Object*& holder = lab.thread.root(lab.thread.make(lab.vm.pair));
  lab.thread.collect();
  Object* young = lab.thread.make_bytes(1);
  reinterpret_cast<NarrowSlot*>(lab.vm.slot(holder, 1))->set(young);
  EXPECT_DEATH(lab.thread.collect(), "before GC.1.*offset 12 of Node2.*refers to .B.*card is clean");
}

TEST(VerifierDeathTest, CatchesAPointerThatWasNotARoot) {
  SerialLab lab;
  Object* stale = lab.thread.make(lab.vm.pair, 1);
  lab.thread.collect();
  EXPECT_NE(id_of(stale), 1);  // Poisoned.
  lab.thread.root(stale);
  EXPECT_DEATH(lab.thread.collect(), "a root of thread \"test\".*free memory");
}

}  // namespace
}  // namespace tenure::gc
