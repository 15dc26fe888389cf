// The textbook labs in samples/ come out as their comments say.
#include "tests/end_to_end/vm_fixture.h"

namespace tenure::tests {
namespace {

class Labs : public VmTest {
 protected:
  void run(const std::string& arguments) {
    log_ = output_of("vm -XX:+UseSerialGC -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8 '-Xlog:gc*::none' " + arguments);
  }

  std::vector<int> numbers(const std::string& pattern) const {
    std::vector<int> found;
    for (const std::string& digits : captures(log_, pattern)) found.push_back(std::stoi(digits));
    return found;
  }

  std::vector<std::string> pauses() const { return captures(log_, "Pause ([A-Za-z]+) .*ms$"); }

  std::vector<int> kilobytes_promoted_by_each_pause() const {
    std::vector<int> before = numbers("Tenured: ([0-9]+)K");
    std::vector<int> promoted = numbers("Tenured: .*->([0-9]+)K");
    for (size_t i = 0; i < promoted.size(); ++i) promoted[i] -= before[i];
    return promoted;
  }

  // Counting from 1.
  std::vector<size_t> pauses_that_promote_the_survivor() const {
    std::vector<size_t> found;
    std::vector<int> promoted = kilobytes_promoted_by_each_pause();
    for (size_t i = 0; i < promoted.size(); ++i) {
      if (promoted[i] >= 384) found.push_back(i + 1);
    }
    return found;
  }

  int tenured_kilobytes_at_exit() const { return numbers("tenured generation +total 10240K, used ([0-9]+)K").at(0); }

  std::string log_;
};

TEST_F(Labs, TheExitSummaryShowsTheSpaces) {
  run("Pretenuring");
  EXPECT_EQ(captures(log_, "^ +([a-z]+ +space [0-9]+K),"),
            (std::vector<std::string>{"eden space 8192K", "from space 1024K", "to   space 1024K", "the space 10240K"}));
}

TEST_F(Labs, OneYoungPausePromotesSixMegabytes) {
  run("EdenOverflow");
  ASSERT_EQ(pauses(), std::vector<std::string>{"Young"});
  EXPECT_NEAR(kilobytes_promoted_by_each_pause().at(0), 6 * 1024, 1);
}

TEST_F(Labs, ALargeArrayGoesStraightToTenured) {
  run("Pretenuring");
  int without_the_flag = tenured_kilobytes_at_exit();
  run("-XX:PretenureSizeThreshold=3145728 Pretenuring");
  EXPECT_EQ(pauses().size(), 0u);
  EXPECT_NEAR(tenured_kilobytes_at_exit() - without_the_flag, 4 * 1024, 8);
}

TEST_F(Labs, ASurvivorIsPromotedByTheSixteenthPause) {
  run("Ageing");
  EXPECT_EQ(pauses(), std::vector<std::string>(17, "Young"));
  EXPECT_EQ(pauses_that_promote_the_survivor(), std::vector<size_t>{16});
}

TEST_F(Labs, OrByTheSecondWithAThresholdOfOne) {
  run("-XX:MaxTenuringThreshold=1 Ageing");
  EXPECT_EQ(pauses_that_promote_the_survivor(), std::vector<size_t>{2});
}

TEST_F(Labs, ALocalIsARootAndACycleIsNot) {
  run("Reachability");
  EXPECT_THAT(log_, ::testing::HasSubstr("The array in a local survived.\nThe cycle was collected.\n"));
  EXPECT_EQ(numbers("Pause Full .*M->([0-9]+)M"), std::vector<int>{1});
}

}  // namespace
}  // namespace tenure::tests
