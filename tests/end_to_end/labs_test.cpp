// The textbook labs in samples/ come out as their comments say, in both dialects of the log.
#include <algorithm>

#include "tests/end_to_end/vm_fixture.h"

namespace tenure::tests {
namespace {

struct Dialect {
  std::string name, flags;

  friend std::ostream& operator<<(std::ostream& out, const Dialect& dialect) { return out << dialect.name; }
};

class Labs : public VmTest, public ::testing::WithParamInterface<Dialect> {
 protected:
  void run(const std::string& arguments) {
    log_ = output_of("vm -XX:+UseSerialGC -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8 " + GetParam().flags + " " +
                     arguments);
  }

  std::vector<int> numbers(const std::string& pattern) const {
    std::vector<int> found;
    for (const std::string& digits : captures(log_, pattern)) found.push_back(std::stoi(digits));
    return found;
  }

  static bool is_jdk8() { return GetParam().name == "Jdk8"; }

  std::vector<std::string> pauses() const {
    if (!is_jdk8()) return captures(log_, "Pause ([A-Za-z]+) .*ms$");
    std::vector<std::string> kinds = captures(log_, "^\\[(GC|Full)");
    std::replace(kinds.begin(), kinds.end(), std::string("GC"), std::string("Young"));
    return kinds;
  }

  // JDK 8 shows only the young generation and the whole heap, so the tenured one is their difference.
  std::vector<int> tenured_kilobytes(const std::string& figure) const {
    if (!is_jdk8()) return numbers("Tenured: " + figure);
    std::vector<int> tenured = numbers("DefNew: [^]]*\\] " + figure);
    const std::vector<int> young = numbers("DefNew: " + figure);
    for (size_t i = 0; i < tenured.size(); ++i) tenured[i] -= young.at(i);
    return tenured;
  }

  std::vector<int> kilobytes_promoted_by_each_pause() const {
    std::vector<int> before = tenured_kilobytes("([0-9]+)K");
    std::vector<int> promoted = tenured_kilobytes("[^ ]*->([0-9]+)K");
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

INSTANTIATE_TEST_SUITE_P(, Labs,
                         ::testing::Values(Dialect{"Unified", "'-Xlog:gc*::none'"},
                                           Dialect{"Jdk8", "-verbose:gc -XX:+PrintGCDetails"}),
                         [](const auto& test) { return test.param.name; });

TEST_P(Labs, TheExitSummaryShowsTheSpaces) {
  run("Pretenuring");
  EXPECT_EQ(captures(log_, "^ +([a-z]+ +space [0-9]+K),"),
            (std::vector<std::string>{"eden space 8192K", "from space 1024K", "to   space 1024K", "the space 10240K"}));
}

TEST_P(Labs, OneYoungPausePromotesSixMegabytes) {
  run("EdenOverflow");
  ASSERT_EQ(pauses(), std::vector<std::string>{"Young"});
  EXPECT_NEAR(kilobytes_promoted_by_each_pause().at(0), 6 * 1024, 2);
}

TEST_P(Labs, ALargeArrayGoesStraightToTenured) {
  run("Pretenuring");
  int without_the_flag = tenured_kilobytes_at_exit();
  run("-XX:PretenureSizeThreshold=3145728 Pretenuring");
  EXPECT_EQ(pauses().size(), 0u);
  EXPECT_NEAR(tenured_kilobytes_at_exit() - without_the_flag, 4 * 1024, 8);
}

TEST_P(Labs, ASurvivorIsPromotedByTheSixteenthPause) {
  run("Ageing");
  EXPECT_EQ(pauses(), std::vector<std::string>(17, "Young"));
  EXPECT_EQ(pauses_that_promote_the_survivor(), std::vector<size_t>{16});
}

TEST_P(Labs, OrByTheSecondWithAThresholdOfOne) {
  run("-XX:MaxTenuringThreshold=1 Ageing");
  EXPECT_EQ(pauses_that_promote_the_survivor(), std::vector<size_t>{2});
}

TEST_P(Labs, ALocalIsARootAndACycleIsNot) {
  run("Reachability");
  EXPECT_THAT(log_, ::testing::HasSubstr("The array in a local survived.\nThe cycle was collected.\n"));
  EXPECT_EQ(pauses(), std::vector<std::string>{"Full"});
  EXPECT_EQ(tenured_kilobytes_at_exit() / 1024, 1);
}

}  // namespace
}  // namespace tenure::tests
