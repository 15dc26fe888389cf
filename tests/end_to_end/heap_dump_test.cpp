#include "tests/end_to_end/every_collector.h"

namespace tenure::tests {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

constexpr const char* kFillAndDump = "-Xmx32m -XX:+HeapDumpOnOutOfMemoryError ";
constexpr const char* kReadWithVisualVm =
    "java -cp '" VISUALVM_HEAP_JAR "' '" PROJECT_FILES "/tests/end_to_end/readers/ReadHoard.java' ";
constexpr const char* kHoardAsRead =
    "-2199023255552 true -3 é -300 70000 1.5 -2.25 42\n"
    "ends 8589934592 7 true\n"
    "referent true\n"
    "dropped 0\n"
    "java 17\n"
    "local in main of Hoard.java\n"
    "retains 3\n";

using HeapDumpUnder = EveryCollector;
INSTANTIATE_TEST_SUITE_P(, HeapDumpUnder, EveryCollector::all(), EveryCollector::name_of);

TEST_P(HeapDumpUnder, TheFirstErrorWritesADumpThatVisualVmReads) {
  EXPECT_THAT(output_of(vm() + kFillAndDump + "Hoard"),
              MatchesRegex("java.lang.OutOfMemoryError: [A-Za-z ]+\nDumping heap to java_pid[0-9]+.hprof \\.\\.\\.\n"
                           "Heap dump file created .[0-9]+ bytes in [0-9.]+ secs.\ncaught\ncaught\nhook ran\n"));
  EXPECT_EQ(output_of(std::string(kReadWithVisualVm) + "java_pid*.hprof"), kHoardAsRead);
}

class HeapDump : public VmTest {
 protected:
  std::string dump_to(const std::string& path, const std::string& preamble = "") const {
    return output_of(preamble + "vm " + kFillAndDump + "-XX:HeapDumpPath=" + path + " Hoard");
  }
};

TEST_F(HeapDump, ThePathMayBeAFolder) {
  EXPECT_THAT(dump_to("dumps", "mkdir dumps; "), HasSubstr("Dumping heap to dumps/java_pid"));
  EXPECT_EQ(output_of("head -c 18 dumps/*; stat -c ' %a' dumps/*"), "JAVA PROFILE 1.0.2 600\n");
}

TEST_F(HeapDump, AFailureIsToldAndTheErrorStillArrives) {
  const std::string then = "\ncaught\ncaught\nhook ran\n";
  folder_.write("taken", "homework");
  EXPECT_THAT(dump_to("taken"), EndsWith("Unable to create taken: File exists" + then));
  EXPECT_EQ(folder_.read("taken"), "homework");
  EXPECT_THAT(dump_to("no/such"), EndsWith("Unable to create no/such: No such file or directory" + then));
  EXPECT_THAT(dump_to("cut", "ulimit -f 4000; "), EndsWith("Dump file is incomplete: File too large" + then));
}

TEST_F(HeapDump, AProgramMayAskForOne) {
  output_of("vm Hoard asked.hprof");
  EXPECT_EQ(output_of(std::string(kReadWithVisualVm) + "asked.hprof"), kHoardAsRead);
  EXPECT_THAT(shell("vm Hoard asked.hprof").err, HasSubstr("java.io.IOException: File exists"));
}

TEST_F(HeapDump, ExitOnOutOfMemoryErrorComesAfterItAndRunsNoHook) {
  const Outcome outcome = shell(std::string("vm ") + kFillAndDump + "-XX:+ExitOnOutOfMemoryError Hoard");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, EndsWith(" secs]\nTerminating due to java.lang.OutOfMemoryError: Java heap space\n"));
}

}  // namespace
}  // namespace tenure::tests
