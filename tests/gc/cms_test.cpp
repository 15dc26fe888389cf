#include <gmock/gmock.h>

#include "gc/cms/pacer.h"
#include "platform/clock.h"
#include "tests/gc/cms_lab.h"
#include "tests/gc/graph_model.h"

namespace tenure::gc {
namespace {

using testing::ElementsAre;

Options small_cms_heap() {
  Options options = verifying(heap_of(10 * kMB));
  options.new_size = options.max_new_size = 2 * kMB;
  options.pretenure_size_threshold = 100 * kKB;
  return options;
}

std::vector<std::string_view> pause_kinds(const TestVm& vm) {
  std::vector<std::string_view> kinds;
  for (const PauseEnd& pause : vm.events.pauses) kinds.push_back(pause.kind);
  return kinds;
}

// An old object that the marker has not reached, and that only the returned root refers to.
Object*& white_object_in_hand(CmsLab& lab) {
  Object*& source = lab.thread.root(lab.thread.make(lab.vm.pair));
  Object* white = lab.thread.make(lab.vm.pair, 7);
  lab.vm.set(source, 0, white);
  lab.tenure_everything();
  lab.run_to(CmsLab::kNothingScanned);
  Object*& in_hand = lab.thread.root(lab.vm.heap->access().exchange(lab.vm.slot(source, 0), nullptr));
  lab.run_to(CmsLab::kPrecleaned);
  return in_hand;
}

TEST(Cms, FloatingGarbageWaitsForTheNextCycle) {
  CmsLab lab(small_cms_heap());
  Object*& root = lab.thread.root(lab.thread.make(lab.vm.pair));
  lab.tenure_everything();
  lab.run_to(CmsLab::kMarked);
  const Object* dead = std::exchange(root, nullptr);
  lab.finish_cycle();
  EXPECT_TRUE(lab.is_allocated(dead));
  EXPECT_THAT(pause_kinds(lab.vm), ElementsAre("Young", "Initial Mark", "Remark"));
  lab.run_cycle();
  EXPECT_FALSE(lab.is_allocated(dead));
}

TEST(Cms, TheBeanCountsACycleOnceItHasSwept) {
  CmsLab lab(small_cms_heap());
  lab.thread.make_bytes(kMB);
  lab.run_to(CmsLab::kRemarked);
  EXPECT_EQ(lab.vm.heap->managers().back().collections, 0);
  lab.finish_cycle();
  EXPECT_EQ(lab.vm.heap->managers().back().collections, 1);
  EXPECT_GT(lab.vm.heap->managers().back().nanos, 0);
  EXPECT_EQ(lab.vm.heap->pools().back().after_last_collection.used, 0);
}

TEST(Cms, RemarkRescansTheRoots) {
  CmsLab lab(small_cms_heap());
  Object*& in_hand = white_object_in_hand(lab);
  lab.finish_cycle();
  EXPECT_TRUE(lab.is_allocated(in_hand));
}

TEST(Cms, AnObjectCannotHideBehindAYoungPromotedOrPretenuredOne) {
  for (const std::string_view holder_is : {"young", "promoted", "pretenured"}) {
    SCOPED_TRACE(holder_is);
    Options options = small_cms_heap();
    options.max_tenuring_threshold = 0;
    CmsLab lab(options);
    Object*& in_hand = white_object_in_hand(lab);
    Object*& holder = lab.thread.root(lab.thread.make_objects(holder_is == "pretenured" ? 100'000 : 1));
    lab.vm.set(holder, 0, std::exchange(in_hand, nullptr));
    if (holder_is == "promoted") lab.thread.make_garbage_until_a_pause();
    lab.finish_cycle();
    EXPECT_EQ(id_of(lab.vm.get(holder, 0)), 7);
  }
}

TEST(Cms, AnObjectCannotHideBehindOneThatAFullHeapLeftInToSpace) {
  Options options = small_cms_heap();
  options.pretenure_size_threshold = 0;
  CmsLab lab(options);
  const auto room_in = [&](size_t pool) {
    const MemoryUsage usage = lab.vm.heap->pools().at(pool).now;
    return usage.committed - usage.used - kKB;
  };
  constexpr size_t kEden = 0, kSurvivor = 1, kOld = 2;
  Object*& holder = lab.thread.root();
  Object*& source = lab.thread.root(lab.thread.make(lab.vm.pair));
  lab.vm.set(source, 0, lab.thread.make(lab.vm.pair, 7));
  lab.tenure_everything();
  lab.thread.root(lab.thread.make_bytes(room_in(kOld)));
  lab.thread.root(lab.thread.make_bytes(room_in(kSurvivor)));
  lab.thread.make_garbage_until_a_pause();
  holder = lab.thread.make_objects(20 * kKB);
  lab.thread.root(lab.thread.make_bytes(room_in(kEden)));

  // Promotion fails once the holder has been copied, and compaction finds no room for it in the other spaces.
  lab.run_to(CmsLab::kNothingScanned);
  ASSERT_EQ(lab.vm.events.failures.size(), 1);
  Object*& in_hand = lab.thread.root(lab.vm.heap->access().exchange(lab.vm.slot(source, 0), nullptr));
  lab.run_to(CmsLab::kPrecleaned);
  lab.vm.set(holder, 0, std::exchange(in_hand, nullptr));
  lab.finish_cycle();
  EXPECT_TRUE(lab.is_allocated(lab.vm.get(holder, 0)));
}

TEST(Cms, WhatIsPromotedDuringMarkingOrSweepingCountsAsLive) {
  for (const std::string_view point : {CmsLab::kMarked, CmsLab::kRemarked}) {
    Options options = small_cms_heap();
    options.max_tenuring_threshold = 0;
    CmsLab lab(options);
    lab.run_to(point);
    Object*& root = lab.thread.root(lab.thread.make(lab.vm.pair));
    lab.thread.make_garbage_until_a_pause();
    const Object* promoted = std::exchange(root, nullptr);
    lab.finish_cycle();
    EXPECT_TRUE(lab.is_allocated(promoted)) << point;
  }
}

TEST(Cms, AllocationSweepsForItselfRatherThanFail) {
  CmsLab lab(small_cms_heap());
  lab.thread.make_bytes(6 * kMB);
  lab.run_to(CmsLab::kRemarked);
  EXPECT_NE(lab.thread.make_bytes(6 * kMB), nullptr);
  EXPECT_THAT(pause_kinds(lab.vm), ElementsAre("Young", "Initial Mark", "Remark"));
}

TEST(Cms, RunningOutDuringACycleIsAConcurrentModeFailure) {
  CmsLab lab(small_cms_heap());
  lab.thread.make_bytes(6 * kMB);
  lab.run_to(CmsLab::kMarked);
  Object*& array = lab.thread.root(lab.thread.make_bytes(6 * kMB, 3));
  lab.finish_cycle();
  ASSERT_EQ(lab.vm.events.failures.size(), 1);
  EXPECT_EQ(lab.vm.events.failures[0].kind, FailureEvent::Kind::kConcurrentMode);
  EXPECT_EQ(pause_kinds(lab.vm).back(), "Full");  // The cycle was dropped: no remark followed.
  lab.run_cycle();
  EXPECT_EQ(id_of(array), 3);
}

TEST(Cms, ASurvivorThatFitsNoHoleIsAPromotionFailure) {
  CmsLab lab(small_cms_heap());
  for (int i = 0; i < 40; ++i) {
    lab.thread.make_bytes(100 * kKB);
    lab.thread.root(lab.thread.make_bytes(100 * kKB));
  }
  lab.run_cycle();
  Object*& head = lab.thread.root();
  for (int i = 0; i < 200 && lab.vm.events.failures.empty(); ++i) {
    Object* link = lab.thread.make_objects(15 * kKB);  // Only one fits in each hole.
    lab.vm.set(link, 0, head);
    head = link;
  }
  ASSERT_FALSE(lab.vm.events.failures.empty());
  EXPECT_EQ(lab.vm.events.failures[0].kind, FailureEvent::Kind::kPromotion);
  EXPECT_EQ(pause_kinds(lab.vm).back(), "Full");
}

TEST(Cms, CanScavengeBeforeRemark) {
  Options options = small_cms_heap();
  options.cms_scavenge_before_remark = true;
  CmsLab lab(options);
  lab.run_cycle();
  EXPECT_THAT(pause_kinds(lab.vm), ElementsAre("Young", "Initial Mark", "Young", "Remark"));
  EXPECT_EQ(lab.vm.events.tenurings.at(0).max_threshold, 6);
}

TEST(Cms, IncrementalCompactionFixesSlotsThatChangedDuringTheCycle) {
  Options options = small_cms_heap();
  options.cms_incremental_compaction = true;
  CmsLab lab(options);
  constexpr uint32_t kKept = 4;
  Object*& kept = lab.thread.root(lab.thread.make_objects(kKept + 1));
  Object*& late = lab.thread.root(lab.thread.make_objects(1));
  lab.tenure_everything();
  for (uint32_t i = 0; i < kKept; ++i) {
    lab.thread.make_bytes(120 * kKB);
    Object* block = lab.thread.make_bytes(100 * kKB, i + 1);
    lab.vm.set(kept, i, block);
  }
  lab.run_cycle();
  const Object* before = lab.vm.get(kept, 1);

  lab.run_to(CmsLab::kPrecleaned);
  lab.vm.set(late, 0, lab.vm.get(kept, 1));
  lab.thread.make_garbage_until_a_pause();
  Object*& young = lab.thread.root(lab.thread.make(lab.vm.pair));
  lab.vm.set(young, 0, lab.vm.get(kept, 1));
  lab.finish_cycle();

  ASSERT_EQ(lab.compactions.size(), 1);
  EXPECT_LT(lab.vm.get(kept, 1), before);
  for (uint32_t i = 0; i < kKept; ++i) EXPECT_EQ(id_of(lab.vm.get(kept, i)), i + 1);
  EXPECT_EQ(lab.vm.get(late, 0), lab.vm.get(kept, 1));
  EXPECT_EQ(lab.vm.get(young, 0), lab.vm.get(kept, 1));
}

// Cycles run back to back beside two threads that churn their graphs.
TEST(Cms, RandomGraphsSurviveConstantCycles) {
  for (uint32_t seed = 0; seed < 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Options options = verifying(heap_of(8 * kMB));
    options.new_size = options.max_new_size = 256 * kKB;
    options.max_tenuring_threshold = seed % 4;
    options.pretenure_size_threshold = seed % 5 == 0 ? 1000 : 0;
    options.cms_initiating_occupancy_fraction = 0;
    options.parallel_gc_threads = options.conc_gc_threads = std::array{1, 2, 8}.at(seed % 3);
    options.cms_incremental_compaction = seed % 2 == 0;
    options.use_par_new_gc = seed % 4 != 1;
    options.cms_scavenge_before_remark = seed % 7 == 3;
    TestVm vm(cms_collector(), options);
    const auto churn = [&vm](uint32_t graph_seed) {
      TestThread thread(vm);
      GraphModel(vm, thread, graph_seed, 512 * kKB).run(30'000);
    };
    platform::Thread other("graph", 0, [&] { churn(100 + seed); });
    churn(seed);
    other.join();
    TestThread reader(vm);
    EXPECT_THAT(pause_kinds(vm), testing::Contains("Remark"));
  }
}

TEST(CmsPacer, StartsWhenTheRatesSaySoUnlessToldToWatchOnlyOccupancy) {
  using enum CmsEvent::Start::Reason;
  Options options;
  Pacer pacer(options, 4);
  EXPECT_EQ(pacer.reason_to_start({49 * kMB, 100 * kMB, 51 * kMB}), std::nullopt);
  EXPECT_EQ(pacer.reason_to_start({50 * kMB, 100 * kMB, 50 * kMB}), kBootstrap);

  pacer.note_allocation(0, 0);
  pacer.note_allocation(100 * kMB, platform::kNanosPerSecond);
  pacer.note_cycle(100 * platform::kNanosPerMilli);  // In which 10 MB are allocated.
  EXPECT_EQ(pacer.reason_to_start({70 * kMB, 100 * kMB, 30 * kMB}), std::nullopt);
  EXPECT_EQ(pacer.reason_to_start({85 * kMB, 100 * kMB, 15 * kMB}), kRates);

  options.use_cms_initiating_occupancy_only = true;
  EXPECT_EQ(pacer.reason_to_start({85 * kMB, 100 * kMB, 15 * kMB}), std::nullopt);
  EXPECT_EQ(pacer.reason_to_start({93 * kMB, 100 * kMB, 7 * kMB}), kOccupancy);
}

TEST(CmsPacer, AddsWorkersAsTheRoomRunsOut) {
  const Options options;
  Pacer pacer(options, 4);
  pacer.note_allocation(0, 0);
  pacer.note_allocation(100 * kMB, platform::kNanosPerSecond);
  constexpr double kWork = 100 * platform::kNanosPerMilli;
  EXPECT_EQ(pacer.workers_for(kWork, 50 * kMB), 1);
  EXPECT_EQ(pacer.workers_for(kWork, 8 * kMB), 3);
  EXPECT_EQ(pacer.workers_for(kWork, 0), 4);
}

}  // namespace
}  // namespace tenure::gc
