#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "gc/parts/bit_ranges.h"
#include "gc/parts/card_table.h"
#include "gc/parts/free_list_generation.h"
#include "tests/gc/test_vm.h"

namespace tenure::gc {
namespace {

// The memory is only reserved, so a test crashes if the lists or the sweeper touch it.
class FreeListParts : public testing::Test {
 protected:
  std::span<std::byte> at(size_t offset, size_t bytes) const { return memory_.heap().subspan(offset, bytes); }

  CardedMemory memory_{4 * kMB};
  MarkBitmap marks_{memory_.heap()};
};

TEST_F(FreeListParts, ListsGiveASmallChunkThatFits) {
  FreeLists lists;
  for (const std::span chunk : {at(0, 8), at(64, 104), at(1024, 72), at(4096, 3000), at(kMB, kMB)}) lists.add(chunk);
  EXPECT_EQ(lists.census().free_bytes, 104 + 72 + 3000 + kMB);
  EXPECT_EQ(lists.census().largest_chunk, kMB);
  EXPECT_EQ(lists.unlisted_bytes(), 8);
  EXPECT_EQ(lists.take(80).size(), 104);
  EXPECT_EQ(lists.take(80).size(), 3000);
  EXPECT_TRUE(lists.take(kMB + 8).empty());
  lists.withhold(at(0, 2048));
  EXPECT_EQ(lists.take(8).size(), kMB);
  EXPECT_TRUE(lists.take(8).empty());
}

TEST_F(FreeListParts, SweepingInAnyOrderGivesWholeChunks) {
  using Chunks = std::vector<std::pair<std::byte*, size_t>>;
  for (uint32_t seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    MarkBitmap allocated(memory_.heap()), marks(memory_.heap());
    Chunks expected;
    size_t end = 0, garbage = 0, live = 0;
    for (bool after_hole = false; end < 3 * kMB;) {
      const std::span piece = at(end, 8 + 8 * (random() % (random() % 100 == 0 ? 80'000 : 100)));
      end += piece.size();
      const uint32_t state = random() % 3;  // Free, dead or live.
      if (state != 0) set_bits(allocated.view(), piece);
      if (state == 1) garbage += piece.size();
      if (state == 2) {
        set_bits(marks.view(), piece);
        live += piece.size();
      } else {
        if (!after_hole) expected.emplace_back(piece.data(), 0);
        expected.back().second += piece.size();
      }
      after_hole = state != 2;
    }

    BitwiseSweeper sweeper(allocated, marks);
    sweeper.begin(at(0, end));
    std::vector<size_t> stripes;
    while (const auto stripe = sweeper.claim()) stripes.push_back(*stripe);
    std::ranges::shuffle(stripes, random);
    Chunks found;
    for (const size_t stripe : stripes) {
      const BitwiseSweeper::Findings findings = sweeper.sweep(stripe);
      garbage -= findings.garbage_bytes;
      sweeper.hand_in(findings, [&](std::span<std::byte> chunk) { found.emplace_back(chunk.data(), chunk.size()); });
    }
    EXPECT_EQ(found, expected) << "seed " << seed;
    EXPECT_EQ(garbage, 0);
    EXPECT_EQ(bytes_with_bit_set(allocated.view(), memory_.heap()), live);
  }
}

TEST_F(FreeListParts, PromotionBuffersAreCutOnLinesOfTheAllocationBitmap) {
  const ShapeTable shapes(2);
  FreeListGeneration old(memory_.heap(), 4 * kMB, shapes, false, marks_);
  old.allocate(24);
  const std::span first = old.take_promotion_area(16, 64 * kKB), second = old.take_promotion_area(16, 64 * kKB);
  EXPECT_EQ(first.size(), 64 * kKB - 24);
  EXPECT_EQ(second.data(), at(64 * kKB, 0).data());
  EXPECT_EQ(FreeListGeneration::kLineBytes, 4 * kKB);
}

}  // namespace
}  // namespace tenure::gc
