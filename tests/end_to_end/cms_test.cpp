// CMS and Mark-Sweep, as a user meets them.
#include "tests/end_to_end/vm_fixture.h"

namespace tenure::tests {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Fragmentation : public VmTest {
 protected:
  std::string log_with(const std::string& flags) const {
    return output_of("vm -Xms64m -Xmx64m -Xmn4m -XX:PretenureSizeThreshold=16k -XX:+VerifyAfterGC '-Xlog:gc*::none' " +
                     flags + " Fragmentation");
  }
  static std::vector<std::string> causes_of_full_pauses(const std::string& log) {
    return captures(log, "Pause Full .(.*). [0-9]+M->");
  }

  const std::string cms_ = "-XX:+UseConcMarkSweepGC -XX:+ExplicitGCInvokesConcurrent";
};

TEST_F(Fragmentation, CostsCmsAFullCollection) {
  const std::string log = log_with(cms_);
  EXPECT_THAT(causes_of_full_pauses(log), ElementsAre("Allocation Failure"));
  EXPECT_THAT(log, ContainsRegex("Free: 5[0-9]{4}K in [0-9]+ chunks, largest [0-9]{4}K, fragmentation 9"));
  EXPECT_THAT(log, Not(HasSubstr("Incremental Compaction")));
}

TEST_F(Fragmentation, CostsNoneWithIncrementalCompaction) {
  const std::string log = log_with(cms_ + " -XX:+CMSIncrementalCompaction");
  EXPECT_THAT(causes_of_full_pauses(log), IsEmpty());
  EXPECT_THAT(log, HasSubstr("Pause Incremental Compaction"));
}

TEST_F(Fragmentation, DrivesMarkSweepToItsLastResort) {
  EXPECT_THAT(causes_of_full_pauses(log_with("-XX:+UseMarkSweepGC")), Contains("Last Resort").Times(1));
}

TEST_F(Fragmentation, IsLoggedInJdk11sWords) {
  const std::string log = log_with(cms_);
  for (const char* line : {"Using Concurrent Mark Sweep", "ParNew: [0-9]+K->[0-9]+K.[0-9]+K", "CMS: [0-9]+K->",
                           "Using [0-9]+ workers of [0-9]+ for evacuation", "Pause Initial Mark [0-9]+M->",
                           "Concurrent Mark [0-9.]+ms", "Concurrent Preclean [0-9.]+ms", "Pause Remark [0-9]+M->",
                           "Concurrent Sweep [0-9.]+ms", "Concurrent Reset [0-9.]+ms", "Old: [0-9]+K->[0-9]+K.61440K",
                           " concurrent mark-sweep generation total 61440K"}) {
    EXPECT_THAT(log, ContainsRegex(line));
  }
}

}  // namespace
}  // namespace tenure::tests
