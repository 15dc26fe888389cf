// Where HotSpot has a line, the expected text is what JDK 17 printed for the same figures.
#include "gc/log/jdk17_lines.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace tenure::gc::log {
namespace {

HeapSnapshot textbook_heap(size_t eden, size_t from, size_t tenured) {
  auto space = [](std::string_view name, uintptr_t begin, size_t used, size_t megabytes) {
    return SpaceSnapshot{name, used, megabytes << 20, begin, begin + used, begin + (megabytes << 20)};
  };
  GenerationSnapshot young{"DefNew",   "def new generation", eden + from, 9 << 20,
                           0xfec00000, 0xff600000,           0xff600000,  {}};
  young.spaces = {space("eden", 0xfec00000, eden, 8), space("from", 0xff500000, from, 1),
                  space("to", 0xff400000, 0, 1)};
  GenerationSnapshot old{"Tenured", "tenured generation", tenured, 10 << 20, 0xff600000, 0x100000000, 0x100000000, {}};
  old.spaces = {space("the", 0xff600000, tenured, 10)};
  return {eden + from + tenured, 19 << 20, {young, old}};
}

class Jdk17LinesTest : public ::testing::Test {
 protected:
  void select(const std::string& selections) { log_.configure(selections + ":" + folder_ / "gc.log:level,tags"); }
  std::string logged() const { return "\n" + folder_.read("gc.log"); }

  void young_pause() {
    PauseStart start{0, "Young", "Allocation Failure", textbook_heap(0x7cd180, 0, 0)};
    lines_.on_pause_start(start);
    lines_.on_tenuring({0, 524288, 15, 15, {0, 459736, 0, 24}, 0x400040});
    lines_.on_pause_end({start, textbook_heap(0, 459736, 0x400040), 2'543'200, {10'000'000, 0, 2'543'200}});
  }

  tests::ScratchFolder folder_;
  Log log_;
  Jdk17Lines lines_{log_, "17 (release)"};
};

TEST_F(Jdk17LinesTest, Header) {
  select("gc*");
  lines_.on_init({"Serial", 4, 2, size_t{24102} << 20, true, 1536 << 10, 32 << 20, size_t{2} << 30, 0, 0, 0});
  EXPECT_EQ(logged(), R"(
[info][gc] Using Serial
[info][gc,init] Version: 17 (release)
[info][gc,init] CPUs: 4 total, 2 available
[info][gc,init] Memory: 24102M
[info][gc,init] NUMA Support: Disabled
[info][gc,init] Compressed Oops: Enabled (32-bit)
[info][gc,init] Heap Min Capacity: 1536K
[info][gc,init] Heap Initial Capacity: 32M
[info][gc,init] Heap Max Capacity: 2G
)");
}

TEST_F(Jdk17LinesTest, YoungPause) {
  select("gc*,gc+age=trace");
  young_pause();
  EXPECT_EQ(logged(), R"(
[info][gc,start] GC(0) Pause Young (Allocation Failure)
[debug][gc,age  ] GC(0) Desired survivor size 524288 bytes, new threshold 15 (max threshold 15)
[trace][gc,age  ] GC(0) Age table with threshold 15 (max threshold 15)
[trace][gc,age  ] GC(0) - age   1:     459736 bytes,     459736 total
[trace][gc,age  ] GC(0) - age   3:         24 bytes,     459760 total
[info ][gc,heap ] GC(0) DefNew: 7988K(9216K)->448K(9216K) Eden: 7988K(8192K)->0K(8192K) From: 0K(1024K)->448K(1024K)
[info ][gc,heap ] GC(0) Tenured: 0K(10240K)->4096K(10240K)
[info ][gc      ] GC(0) Pause Young (Allocation Failure) 7M->4M(19M) 2.543ms
[info ][gc,cpu  ] GC(0) User=0.01s Sys=0.00s Real=0.00s
)");
}

TEST_F(Jdk17LinesTest, HeapAroundAPause) {
  select("gc+heap=debug");
  young_pause();
  EXPECT_NE(logged().find("] GC(0) Heap before GC invocations=0 (full 0):\n"), std::string::npos);
  EXPECT_NE(logged().find("] GC(0) Heap after GC invocations=1 (full 0):\n[debug][gc,heap] GC(0)  def new generation "
                          "  total 9216K, used 448K ["),
            std::string::npos);
}

TEST_F(Jdk17LinesTest, PhasesFailureAndSafepoint) {
  select("gc*,safepoint");
  PhaseStart mark{19, "Phase 1: Mark live objects", PhaseStart::Kind::kMajor};
  lines_.on_failure({18, FailureEvent::Kind::kPromotion, 64});
  lines_.on_phase_start(mark);
  lines_.on_phase_end({{19, "Reference Processing", PhaseStart::Kind::kMinor}, 26'000, {}});
  lines_.on_phase_end({mark, 2'728'000, {}});
  lines_.on_safepoint({"GenCollectFull", 369138, 2314, 1416887});
  EXPECT_EQ(logged(), R"(
[info][gc,promotion] GC(18) Promotion failed
[info][gc,phases,start] GC(19) Phase 1: Mark live objects
[info][gc,phases      ] GC(19) Phase 1: Mark live objects 2.728ms
[info][safepoint      ] Safepoint "GenCollectFull", Time since last: 369138 ns, Reaching safepoint: 2314 ns, )"
                      "Cleanup: 0 ns, At safepoint: 1416887 ns, Total: 1419201 ns\n");
}

TEST_F(Jdk17LinesTest, ExitSummary) {
  log_.configure("gc+heap+exit:" + folder_ / "gc.log:none");
  lines_.on_exit({textbook_heap(0x428210, 459736, 0x400040)});
  EXPECT_EQ(logged(), R"(
Heap
 def new generation   total 9216K, used 4705K [0x00000000fec00000, 0x00000000ff600000, 0x00000000ff600000)
  eden space 8192K,  51% used [0x00000000fec00000, 0x00000000ff028210, 0x00000000ff400000)
  from space 1024K,  43% used [0x00000000ff500000, 0x00000000ff5703d8, 0x00000000ff600000)
  to   space 1024K,   0% used [0x00000000ff400000, 0x00000000ff400000, 0x00000000ff500000)
 tenured generation   total 10240K, used 4096K [0x00000000ff600000, 0x0000000100000000, 0x0000000100000000)
   the space 10240K,  40% used [0x00000000ff600000, 0x00000000ffa00040, 0x00000000ffa00200, 0x0000000100000000)
)");
}

}  // namespace
}  // namespace tenure::gc::log
