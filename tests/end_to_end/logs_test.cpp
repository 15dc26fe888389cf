#include "tests/end_to_end/vm_fixture.h"

namespace tenure::tests {
namespace {

using Logs = VmTest;
using Lines = std::vector<std::string>;

constexpr const char* kPauseLine =
    R"(^\[[0-9]+\.[0-9]{3}s\]\[info\]\[gc *\] GC\([0-9]+\) Pause (.*) [0-9]+M->[0-9]+M\([0-9]+M\) [0-9]+\.[0-9]{3}ms$)";

TEST_F(Logs, TheQuickstartSampleShowsEachKindOfPause) {
  std::string log = output_of("vm -Xms32m -Xmx32m -Xmn10m -Xlog:gc Generations");
  EXPECT_THAT(log, ::testing::ContainsRegex(R"(^\[[0-9.]+s\]\[info\]\[gc\] Using Serial)"));
  Lines pauses = captures(log, kPauseLine);
  EXPECT_THAT(pauses, ::testing::IsSupersetOf(
                          {"Young (Allocation Failure)", "Full (Allocation Failure)", "Full (System.gc())"}));
  Lines numbers = captures(log, R"(GC\(([0-9]+)\))");
  ASSERT_EQ(numbers.size(), pauses.size());
  for (size_t i = 0; i < numbers.size(); ++i) EXPECT_EQ(numbers[i], std::to_string(i));
}

TEST_F(Logs, EachOutputGetsItsOwnSelection) {
  std::string out = output_of("vm -verbose:gc '-Xlog:gc*:file=all.log' -Xlog:safepoint:stops.log:tags Probe gc");
  EXPECT_EQ(captures(out, kPauseLine), Lines{"Full (System.gc())"});
  EXPECT_THAT(captures(folder_.read("all.log"), R"(\]\[(gc[a-z,]*) *\])"),
              ::testing::IsSupersetOf({"gc", "gc,init", "gc,start", "gc,phases", "gc,heap", "gc,cpu", "gc,heap,exit"}));
  EXPECT_THAT(captures(folder_.read("stops.log"), R"re(^\[safepoint\] Safepoint "(.*)", .* Total: [0-9]+ ns$)re"),
              ::testing::Contains("GenCollectFull"));
}

TEST_F(Logs, DisableExplicitGcLeavesNoPause) {
  EXPECT_EQ(output_of("vm -XX:+DisableExplicitGC -Xlog:gc::none Probe gc"), "Using Serial\ncollected\n");
}

TEST_F(Logs, VerboseClassSaysWhereEachClassCameFrom) {
  Lines loads = captures(output_of("cp \"$CLASSPATH/Ageing.class\" .; vm -verbose:class -cp . Ageing"),
                         R"(^\[[0-9.]+s\]\[info\]\[class,load\] (.*)$)");
  ASSERT_FALSE(loads.empty());
  EXPECT_EQ(loads.front(), "java.lang.Object source: jrt:/java.base");
  EXPECT_THAT(loads, ::testing::Contains("Ageing source: file:" + folder_.path() + "/"));
}

TEST_F(Logs, AKilledVmLeavesEveryFinishedLine) {
  EXPECT_EQ(output_of("vm -Xlog:gc:gc.log Probe gc sleep >progress &\n"
                      "until grep -q collected progress; do sleep 0.05; done\n"
                      "kill -KILL $!; wait $!; echo $?"),
            "137\n");
  EXPECT_EQ(captures(folder_.read("gc.log"), kPauseLine), Lines{"Full (System.gc())"});
}

}  // namespace
}  // namespace tenure::tests
