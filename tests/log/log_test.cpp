#include "gc/log/log.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include "gc/log/error.h"
#include "gc/log/option_text.h"
#include "tests/support/scratch_folder.h"

namespace tenure::gc::log {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::ThrowsMessage;

class LogTest : public ::testing::Test {
 protected:
  // Which of a fixed set of lines get past the selections.
  std::string selected_by(const std::string& selections) {
    Log fresh;
    fresh.configure(selections + ":" + folder_ / "selected.log" + ":none:filecount=0");
    fresh.write(Level::kInfo, "gc", "gc");
    fresh.write(Level::kInfo, "gc,heap", "heap");
    fresh.write(Level::kDebug, "gc,heap", "heap-debug");
    fresh.write(Level::kInfo, "gc,heap,exit", "exit");
    fresh.write(Level::kTrace, "gc,age", "age-trace");
    fresh.write(Level::kInfo, "safepoint", "safepoint");
    return folder_.read("selected.log");
  }

  void expect_refused(const std::string& option, const std::string& cause) {
    EXPECT_THAT([&] { log_.configure(option); }, ThrowsMessage<Error>(HasSubstr(cause))) << option;
  }

  tests::ScratchFolder folder_;
  std::string file_ = folder_ / "gc.log";
  Log log_;
};

TEST_F(LogTest, SelectsByTagsAndLevel) {
  const char* cases[][2] = {
      {"gc", "gc\n"},
      {"gc*", "gc\nheap\nexit\n"},
      {"heap+gc", "heap\n"},
      {"GC+Heap=DEBUG", "heap\nheap-debug\n"},
      {"gc+heap*", "heap\nexit\n"},
      {"gc,safepoint", "gc\nsafepoint\n"},
      {"gc*=trace,heap*=off", "gc\nage-trace\n"},
      {"heap*=off,gc*", "gc\nheap\nexit\n"},
      {"gc*=warning", ""},
      {"", "gc\nheap\nexit\nsafepoint\n"},
      {"all=debug,exit*=off", "gc\nheap\nheap-debug\nsafepoint\n"},
  };
  for (auto [selections, lines] : cases) EXPECT_EQ(selected_by(selections), lines) << selections;
}

TEST_F(LogTest, PadsEachColumnToItsWidestValueSoFar) {
  log_.configure("gc*=debug:file=" + file_ + ":tags,l");
  log_.write(Level::kInfo, "gc", "one");
  log_.write(Level::kDebug, "gc,heap", "two");
  log_.write(Level::kInfo, "gc", "{} {}", "three", 3);
  EXPECT_EQ(folder_.read("gc.log"), "[info][gc] one\n[debug][gc,heap] two\n[info ][gc     ] three 3\n");
}

TEST_F(LogTest, WritesEveryDecorator) {
  log_.configure("gc:" + file_ + ":tg,l,ti,p,hn,un,tn,um,tm,u,utc,t");
  log_.write(Level::kInfo, "gc", "line");
  std::string date = R"(\[20[0-9]{2}-[0-9]{2}-[0-9]{2}T[0-9:]{8}\.[0-9]{3})";
  EXPECT_THAT(folder_.read("gc.log"),
              MatchesRegex(date + R"([-+][0-9]{4}\])" + date + R"(\+0000\]\[[0-9]+\.[0-9]{3}s\])" +
                           R"(\[[0-9]{13}ms\]\[[0-9]+ms\]\[[0-9]+ns\]\[[0-9]+ns\]\[[^]]+\]\[)" +
                           std::to_string(getpid()) + R"(\]\[[0-9]+\]\[info\]\[gc\] line.)"));
}

TEST_F(LogTest, OptionsAddUpOnOneOutputAndStayApartOnTwo) {
  log_.configure("gc:" + file_);
  log_.configure("safepoint:file=" + file_ + ":none");
  log_.configure("safepoint:file=\"" + folder_ / "a:b.log\":tags");
  log_.write(Level::kInfo, "gc", "pause");
  log_.write(Level::kInfo, "safepoint", "stop");
  EXPECT_EQ(folder_.read("gc.log"), "pause\nstop\n");
  EXPECT_EQ(folder_.read("a:b.log"), "[safepoint] stop\n");
}

TEST_F(LogTest, DisableForgetsEarlierOptionsAndWarnings) {
  EXPECT_TRUE(log_.enabled(Level::kWarning, "gc"));
  EXPECT_FALSE(log_.enabled(Level::kInfo, "gc"));
  log_.configure("gc:" + file_);
  log_.configure("disable");
  EXPECT_FALSE(log_.enabled(Level::kError, "gc"));
}

TEST_F(LogTest, WarnsOfAHotSpotTagThatNoLineCarries) {
  log_.configure("disable");
  log_.configure("logging,gc+metaspace,jit*=off:" + file_ + ":level");
  EXPECT_THAT(folder_.read("gc.log"), MatchesRegex(R"(\[warning\] No tag set matches selection: gc\+metaspace[^[]*)"));
}

TEST_F(LogTest, ExpandsProcessAndTimeInTheFileName) {
  log_.configure("gc:" + folder_ / "gc-%p.log");
  EXPECT_TRUE(folder_.has("gc-" + std::to_string(getpid()) + ".log"));
  expect_refused("gc:" + folder_ / "none/%t", "none/20");
}

TEST_F(LogTest, SetsAnEarlierRunsFileAside) {
  folder_.write("gc.log", "second run");
  folder_.write("gc.log.0", "first run");
  log_.configure("gc:" + file_);
  EXPECT_EQ(folder_.read("gc.log") + "|" + folder_.read("gc.log.0") + "|" + folder_.read("gc.log.1"),
            "|first run|second run");
}

TEST_F(LogTest, RotatesRoundAFixedSetOfFiles) {
  log_.configure("gc:" + file_ + ":none:filecount=2,filesize=4");
  for (int line = 1; line <= 7; ++line) log_.write(Level::kInfo, "gc", "{}", line);
  EXPECT_EQ(folder_.read("gc.log"), "7\n");
  EXPECT_EQ(folder_.read("gc.log.0"), "5\n6\n");
  EXPECT_EQ(folder_.read("gc.log.1"), "3\n4\n");
  EXPECT_FALSE(folder_.has("gc.log.2"));
}

TEST_F(LogTest, ALinkKeepsItsNameAndContent) {
  ASSERT_EQ(symlink(folder_.write("target", "before\n").c_str(), file_.c_str()), 0);
  log_.configure("gc:" + file_ + ":none:filesize=1");
  log_.write(Level::kInfo, "gc", "after");
  EXPECT_EQ(folder_.read("gc.log"), "before\nafter\n");
}

TEST_F(LogTest, AFileThatFailsCostsOneWarning) {
  folder_.write("gc.log.0/blocks the rotation", "");
  log_.configure("gc:" + file_ + ":none:filecount=1,filesize=1");
  ::testing::internal::CaptureStderr();
  log_.write(Level::kInfo, "gc", "one");
  log_.write(Level::kInfo, "gc", "two");
  EXPECT_THAT(::testing::internal::GetCapturedStderr(), MatchesRegex("Warning: The log [^\n]* ends here[^\n]*\n"));
  EXPECT_EQ(folder_.read("gc.log"), "one\n");
}

TEST_F(LogTest, NamesWhatIsWrong) {
  expect_refused("cg", "Invalid tag 'cg'");
  expect_refused("gc,", "Invalid tag ''");
  expect_refused("gc+gc", "appears twice");
  expect_refused("gc=loud", "Invalid level 'loud'");
  expect_refused("gc::colour", "Invalid decorator 'colour'");
  expect_refused("gc:pipe=x", "Invalid output 'pipe=x'");
  expect_refused("gc:file=", "has no name");
  expect_refused("gc:file=\"x", "not closed");
  expect_refused("gc:stdout::filecount=2", "Only a file");
  expect_refused("gc:" + file_ + "::filecount=many", "'filecount=many'");
  expect_refused("gc::::", "Too many colons");
  expect_refused("gc:" + folder_ / "missing/gc.log", "missing/gc.log': No such file");
  expect_refused("gc:" + folder_.path(), "Is a directory");
  EXPECT_FALSE(folder_.has("missing"));
}

TEST(OptionText, ReadsSizesAsHotSpotDoes) {
  EXPECT_EQ(parse_size("512"), 512u);
  EXPECT_EQ(parse_size("20M"), 20u << 20);
  EXPECT_EQ(parse_size("16t"), uint64_t{16} << 40);
  EXPECT_EQ(parse_size("0x10k"), 16u << 10);
  for (const char* bad : {"", "m", "-1", "+1", "1.5g", "20MB", "1 m", "0x", "16777216t", "99999999999999999999"}) {
    EXPECT_EQ(parse_size(bad), std::nullopt) << bad;
  }
}

}  // namespace
}  // namespace tenure::gc::log
