#include "tests/end_to_end/vm_fixture.h"

namespace tenure::tests {
namespace {

using ::testing::ContainsRegex;
using ::testing::StartsWith;

class Launcher : public VmTest {
 protected:
  void make_jar(const std::string& options) const {
    output_of("'" JAR_PROGRAM "' --create " + options + " -C \"$CLASSPATH\" .");
  }

  void expect_refused(const std::string& script, const std::string& message) const {
    Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, 1) << script;
    EXPECT_EQ(outcome.out, "") << script;
    EXPECT_THAT(outcome.err, ContainsRegex(message)) << script;
    EXPECT_LE(captures(outcome.err, "(\n)").size(), 4u) << outcome.err;
  }
};

TEST_F(Launcher, PassesPropertiesAndArguments) {
  folder_.write("arguments", "# For the probe\r\n\"-Dgreeting=grüß dich\"\r\nProbe\r\n");
  EXPECT_EQ(output_of("vm @arguments greeting sun.java.command"), "grüß dich\nProbe greeting sun.java.command\n");
  EXPECT_THAT(output_of("JAVA_TOOL_OPTIONS=-Da=1 vm -server -Xint -Xmx64m Probe options"),
              ContainsRegex("^.-Da=1, .*-Xint, -Xmx64m.\n$"));
}

TEST_F(Launcher, RunsJars) {
  make_jar("--file 'my app.jar' --main-class Probe");
  EXPECT_EQ(output_of("vm -jar 'my app.jar' java.class.path"), "my app.jar\n");
  EXPECT_EQ(output_of("mkdir lib; mv *.jar lib; vm -cp 'lib/*' Probe java.class.path"), "lib/my app.jar\n");
}

TEST_F(Launcher, RunsJarsWithAScriptInFrontOrAClassPath) {
  make_jar("--file probe.jar --main-class Probe --no-compress");
  EXPECT_EQ(output_of("echo '#!/bin/sh' | cat - probe.jar >tool; vm -Da=ran -jar tool a"), "ran\n");
  folder_.write("manifest", "Main-Class: Pro\r\n be\r\nClass-Path: probe.jar\r\n");
  EXPECT_EQ(output_of("'" JAR_PROGRAM "' --create --file thin.jar --manifest manifest; vm -Da=ran -jar thin.jar a"),
            "ran\n");
}

TEST_F(Launcher, SetsAssertions) {
  EXPECT_EQ(
      output_of("for flags in '' -ea -ea:Probe '-ea -da:Probe' -ea:... -esa; do vm $flags Probe assertions; done"),
      "false false\ntrue false\ntrue false\nfalse false\ntrue false\nfalse true\n");
}

TEST_F(Launcher, OpensPackages) {
  EXPECT_EQ(output_of("vm Probe opened; vm --add-opens java.base/java.lang=ALL-UNNAMED Probe opened"), "false\ntrue\n");
}

// A shell leaves its background jobs deaf to SIGINT, so the VM takes the shell's place and the sender waits behind.
TEST_F(Launcher, RunsShutdownHooksOnASignal) {
  for (const auto& [name, status] : {std::pair{"INT", "130"}, {"TERM", "143"}}) {
    folder_.write("signalled", std::string("(until grep -q added progress; do sleep 0.02; done; kill -") + name +
                                   " $$) &\n"
                                   "exec env --default-signal vm Probe hook sleep >>progress\n");
    EXPECT_EQ(output_of(": >progress; sh signalled; echo $?; cat progress"),
              std::string(status) + "\nhook added\nhook ran\n");
  }
}

TEST_F(Launcher, DumpsThreadsOnSigquit) {
  EXPECT_THAT(output_of("vm Probe hook sleep >progress &\n"
                        "until grep -qs added progress; do sleep 0.02; done\n"
                        "kill -QUIT $!; until grep -q Finalizer progress; do sleep 0.02; done\n"
                        "kill $!; wait $!; cat progress"),
              ContainsRegex("\"main\" #1.*at Probe.main.Probe.java:[0-9]+.*hook ran"));
}

TEST_F(Launcher, SizesTheStack) {
  int by_default = std::stoi(output_of("vm Probe depth"));
  EXPECT_GE(by_default, 20'000);
  EXPECT_GT(std::stoi(output_of("vm -Xss16m Probe depth")), 4 * by_default);
  EXPECT_LT(std::stoi(output_of("vm -Xss256k Probe depth")), by_default);
}

TEST_F(Launcher, AnswersOnTheStreamThatJavaUses) {
  EXPECT_THAT(output_of("vm -version 2>&1 >/dev/null"), StartsWith("openjdk version \"17"));
  EXPECT_THAT(output_of("vm --version"), StartsWith("openjdk 17"));
  EXPECT_THAT(output_of("vm --show-version -Da=ran Probe a"), ContainsRegex("^openjdk 17.*\nran\n$"));
  EXPECT_THAT(output_of("vm -help 2>&1 >/dev/null"), StartsWith("Usage: "));
  EXPECT_THAT(output_of("vm -Xmx20m -XX:+PrintFlagsFinal -version"), ContainsRegex("size_t MaxHeapSize += 20971520 "));
  Outcome bare = shell("vm");
  EXPECT_EQ(bare.status, 1);
  EXPECT_THAT(bare.err, StartsWith("Usage: "));
}

TEST_F(Launcher, WarnsOnceOfAnIgnoredCollectorFlag) {
  Outcome outcome =
      shell("vm -XX:+UseSerialGC -XX:+TieredCompilation -XX:ParallelGCThreads=2 -XX:ParallelGCThreads=3 Probe gc");
  EXPECT_EQ(outcome.out, "collected\n");
  EXPECT_EQ(outcome.err, "Warning: The Serial collector ignores -XX:ParallelGCThreads.\n");
}

TEST_F(Launcher, RefusesBadOptions) {
  expect_refused("vm -XX:+UseSerailGC Probe", "Did you mean .*UseSerialGC");
  expect_refused("vm -Xmx20MB Probe", "Invalid .*-Xmx20MB");
  expect_refused("vm -XX:+UseSerialGC -XX:+UseParallelGC Probe", "Multiple garbage collectors");
  expect_refused("vm -Xlog:cg Probe", "Invalid tag 'cg'");
  expect_refused("vm -Xlog:gc:absent/gc.log Probe", "absent/gc.log.*No such file");
  expect_refused("vm -XX:+UseSerialGC -Xmx1t Probe", "-Xmx");
}

TEST_F(Launcher, RefusesWhatItCannotRun) {
  expect_refused("vm Absent", "Could not find or load main class Absent");
  expect_refused("vm java.lang.Object", "[Mm]ain method");
  expect_refused("vm -jar absent.jar", "absent.jar");
  expect_refused("echo text >broken.jar; vm -jar broken.jar", "broken.jar");
  make_jar("--file library.jar");
  expect_refused("vm -jar library.jar", "library.jar");
}

TEST_F(Launcher, RefusesToStartWithoutAJdk) {
  expect_refused("unset JAVA_HOME; PATH=$PWD/bin vm Probe", "No JDK found.*JAVA_HOME");
  expect_refused("JAVA_HOME=$PWD vm Probe", "JAVA_HOME .* is not a JDK");
}

}  // namespace
}  // namespace tenure::tests
