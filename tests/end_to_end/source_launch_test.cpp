#include "tests/end_to_end/vm_fixture.h"

namespace tenure::tests {
namespace {

using ::testing::HasSubstr;
using SourceLaunch = VmTest;

TEST_F(SourceLaunch, RunsTheFileWithItsArgumentsAndClassPath) {
  folder_.write("Hello.java", R"(public class Hello {
      public static void main(String[] args) { System.out.println(args[0] + Ageing.class); System.exit(4); } })");
  const Outcome outcome = shell("vm Hello.java 'hello, '");
  EXPECT_EQ(outcome.out, "hello, class Ageing\n");
  EXPECT_EQ(outcome.status, 4);
}

TEST_F(SourceLaunch, SourceChoosesTheLanguageAndAllowsAnyName) {
  folder_.write("preview", R"(class P { public static void main(String[] args) {
      switch ((Object) args) { case String[] none -> System.out.println(none.length); default -> {} } } })");
  EXPECT_EQ(output_of("vm --source 17 --enable-preview preview"), "0\n");
  EXPECT_EQ(shell("vm --source 11 preview").status, 1);
}

TEST_F(SourceLaunch, MistakesAreNamed) {
  folder_.write("Broken.java", "class Broken { int x = ; }");
  const Outcome broken = shell("vm Broken.java");
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err, HasSubstr("Broken.java:1: error: illegal start of expression"));
  EXPECT_THAT(shell("vm Absent.java").err, HasSubstr("There is no such source file."));
}

}  // namespace
}  // namespace tenure::tests
