// The lost-object race, staged: the program hides an unmarked object behind one that the marker has finished with.
#include <tuple>

#include "gc/card_barrier.h"
#include "tests/gc/cms_lab.h"

namespace tenure::gc {
namespace {

enum class Way : uint8_t { kStore, kCompareAndSwap, kExchange, kRangeCopy, kClone, kWeakLoad };
constexpr std::array kWayNames = {"Store", "CompareAndSwap", "Exchange", "RangeCopy", "Clone", "WeakLoad"};

// The way, whether preclean has run already, and whether a young collection follows the store.
using Scene = std::tuple<Way, bool, bool>;

class HidingFromCms : public testing::TestWithParam<Scene> {
 protected:
  static bool victim_survives(bool with_barrier) {
    const auto [way, after_preclean, young_collection] = GetParam();
    CmsLab lab(with_barrier ? verifying(heap_of(8 * kMB)) : heap_of(8 * kMB));  // The verifier would abort.
    const TestVm& vm = lab.vm;
    Object*& holder = lab.thread.root(lab.thread.make(vm.pair));
    Object*& source = lab.thread.root(
        lab.thread.make(way == Way::kWeakLoad ? vm.define(4, sizeof(int64_t), Strength::kWeak) : vm.pair));
    Object*& in_hand = lab.thread.root(lab.thread.make(vm.pair, 7));
    vm.set(source, 0, in_hand);
    lab.tenure_everything();
    const Object* victim = std::exchange(in_hand, nullptr);  // Old, so it stays at this address.

    lab.run_to(CmsLab::kNothingScanned);
    if (way != Way::kWeakLoad) in_hand = vm.heap->access().exchange(vm.slot(source, 0), nullptr);
    lab.run_to(after_preclean ? CmsLab::kPrecleaned : CmsLab::kMarked);
    if (way == Way::kWeakLoad) in_hand = vm.heap->access().load_weak(vm.slot(source, TestVm::kReferent));

    hide(lab, way, holder, std::exchange(in_hand, nullptr));
    if (!with_barrier) *card_for(vm.slot(holder, 0)) = Card::kClean;  // The barrier's only effect.
    if (young_collection) lab.thread.make_garbage_until_a_pause();
    lab.finish_cycle();

    EXPECT_EQ(vm.get(holder, 0), victim);
    if (way == Way::kWeakLoad) {
      EXPECT_EQ(vm.referent(source) != nullptr, lab.is_allocated(victim));
    }
    return lab.is_allocated(victim) && id_of(victim) == 7;
  }

  static void hide(CmsLab& lab, Way way, Object* holder, Object* victim) {
    const Access& access = lab.vm.heap->access();
    AnySlot* slot = lab.vm.slot(holder, 0);
    Object* carrier = lab.thread.make(lab.vm.pair);  // Young, and garbage at once.
    lab.vm.set(carrier, 0, victim);
    switch (way) {
      case Way::kStore:
      case Way::kWeakLoad: access.store(slot, victim); break;
      case Way::kCompareAndSwap: access.compare_exchange(slot, nullptr, victim); break;
      case Way::kExchange: access.exchange(slot, victim); break;
      case Way::kRangeCopy: access.copy(slot, lab.vm.slot(carrier, 0), 2); break;
      case Way::kClone: access.clone(holder, carrier); break;
    }
  }
};

TEST_P(HidingFromCms, IsCaughtByTheBarrier) { EXPECT_TRUE(victim_survives(true)); }
TEST_P(HidingFromCms, LosesTheObjectWithoutIt) { EXPECT_FALSE(victim_survives(false)); }

std::string name_of_scene(const testing::TestParamInfo<Scene>& info) {
  const auto [way, after_preclean, young_collection] = info.param;
  return std::string(kWayNames.at(static_cast<size_t>(way))) + (after_preclean ? "AfterPreclean" : "AfterMark") +
         (young_collection ? "ThenYoungCollection" : "");
}

INSTANTIATE_TEST_SUITE_P(Gc, HidingFromCms,
                         testing::Combine(testing::Values(Way::kStore, Way::kCompareAndSwap, Way::kExchange,
                                                          Way::kRangeCopy, Way::kClone, Way::kWeakLoad),
                                          testing::Bool(), testing::Bool()),
                         name_of_scene);

}  // namespace
}  // namespace tenure::gc
