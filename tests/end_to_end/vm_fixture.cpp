#include "tests/end_to_end/vm_fixture.h"

#include <fmt/core.h>
#include <regex.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <cstdlib>

namespace tenure::tests {

Outcome VmTest::shell(const std::string& script) const {
  const char* other_vm = std::getenv("VM_UNDER_TEST");
  std::string vm = other_vm != nullptr ? other_vm : "'" TENURE_PROGRAM "'";
  chmod(folder_.write("bin/vm", fmt::format("#!/bin/sh\nexec {} \"$@\"\n", vm)).c_str(), 0755);
  folder_.write("script", fmt::format("unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS\n"
                                      "export PATH=\"$PWD/bin:$PATH\" CLASSPATH='{}' LC_ALL=C.UTF-8\n{}\n",
                                      TEST_CLASSES, script));
  int status =
      std::system(fmt::format("cd '{}' && timeout 120 sh script >out 2>err </dev/null", folder_.path()).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder_.read("out"), folder_.read("err")};
}

std::string VmTest::output_of(const std::string& script) const {
  Outcome outcome = shell(script);
  EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome.err;
  return outcome.out;
}

std::vector<std::string> captures(const std::string& text, const std::string& pattern) {
  std::vector<std::string> found;
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NEWLINE) != 0) {
    ADD_FAILURE() << "Bad pattern " << pattern;
    return found;
  }
  regmatch_t groups[2];
  for (const char* rest = text.c_str(); regexec(&compiled, rest, 2, groups, 0) == 0; rest += groups[0].rm_eo) {
    found.emplace_back(rest + groups[1].rm_so, rest + groups[1].rm_eo);
  }
  regfree(&compiled);
  return found;
}

}  // namespace tenure::tests
