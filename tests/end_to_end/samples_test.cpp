// Each command of samples/README.md has the winner that the page names. The runs are seeded, so no real time counts.
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/end_to_end/vm_fixture.h"

namespace tenure::tests {
namespace {

using nlohmann::json;

std::string samples_page() {
  std::ostringstream text;
  text << std::ifstream(PROJECT_FILES "/samples/README.md").rdbuf();
  return text.str();
}

double figure_of(const json& run, const std::string& name) {
  static const std::map<std::string, std::string> kPaths = {{"Pause count", "/pauses/count"},
                                                            {"Total pause", "/pauses/total_ms"},
                                                            {"Longest pause", "/pauses/longest_ms"},
                                                            {"Concurrent time", "/concurrent/total_ms"},
                                                            {"Wall time", "/wall_ms"},
                                                            {"Heap peak", "/peak_heap_mb"}};
  if (name != "Full pauses") return run.at(json::json_pointer(kPaths.at(name)));
  for (const json& group : run.at("pauses").at("by_kind")) {
    if (group.at("kind") == "Full") return group.at("count");
  }
  return 0;
}

class Samples : public VmTest, public ::testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(, Samples, ::testing::ValuesIn(captures(samples_page(), "^[|] .([A-Za-z]+).*[|] `")),
                         [](const auto& test) { return test.param; });

TEST_P(Samples, TheNamedWinnerWinsClearly) {
  const std::string page = samples_page(), row = "^[|] ." + GetParam() + "].*";
  const std::string winner = captures(page, row + "`(.*)`").at(0);
  const std::string figure = captures(page, row + "` [|] (.*) [|]$").at(0);
  const std::string file = "samples/" + GetParam() + ".java";
  const std::string options = captures(page, "^tenure-lab compare (.*) " + file + "$").at(0);
  const json report = json::parse(
      output_of("'" LAB_PROGRAM "' compare --json - " + options + " -XX:Seed=1 '" PROJECT_FILES "/" + file + "'"));

  std::map<std::string, double> results;
  for (const json& run : report.at("runs")) {
    ASSERT_EQ(run.at("failure"), nullptr);
    EXPECT_EQ(run.at("unread_lines").at("count"), 0) << run.at("unread_lines");
    results[run.at("name")] = figure_of(run, figure);
  }
  EXPECT_EQ(report.at("warnings"), json::array());
  const double best = results.at(winner);
  results.erase(winner);
  ASSERT_FALSE(results.empty());
  for (const auto& [name, result] : results) EXPECT_GT(result, 1.2 * best) << figure << " of " << name;
}

}  // namespace
}  // namespace tenure::tests
