#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "tools/lab/figures/findings.h"
#include "tools/lab/output/formats.h"

namespace tenure::lab {
namespace {

using testing::HasSubstr;
using testing::Not;

// One pause every 100 ms.
Run run_with_pauses(const std::string& name, const std::vector<double>& pauses_ms, const Label& label = {"Young", ""}) {
  Run run;
  run.name = name;
  run.log.labels = {label};
  for (double ms : pauses_ms) run.log.pauses.push_back({100.0 * run.log.pauses.size(), ms, 0});
  run.log.span_ms = 100.0 * pauses_ms.size();
  run.figures = compute_figures(run.log, std::nullopt);
  return run;
}

TEST(Figures, PercentilesAreByRank) {
  std::vector<double> ms(200);
  std::iota(ms.rbegin(), ms.rend(), 1);
  Durations pauses = run_with_pauses("", ms).figures.pauses;
  EXPECT_EQ(pauses.median_ms, 100.5);
  EXPECT_EQ(pauses.p99_ms, 198);
  EXPECT_EQ(pauses.longest_ms, 200);
  EXPECT_EQ(run_with_pauses("", {9, 1, 2}).figures.pauses.median_ms, 2);
}

TEST(Figures, UtilisationIsThatOfTheWorstOfAllWindows) {
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    std::vector<Event> stops;
    std::vector<int> is_stopped;  // For each millisecond.
    for (int i = 0; i < 12; ++i) {
      is_stopped.insert(is_stopped.end(), random() % 15, 0);
      size_t ms = random() % 8;
      stops.push_back({static_cast<double>(is_stopped.size()), static_cast<double>(ms), 0});
      is_stopped.insert(is_stopped.end(), ms, 1);
    }
    int window = 1 + random() % is_stopped.size();
    int worst = 0;
    for (auto start = is_stopped.begin(); is_stopped.end() - start >= window; ++start) {
      worst = std::max(worst, std::accumulate(start, start + window, 0));
    }
    EXPECT_NEAR(minimum_utilisation(stops, window), 100 - 100.0 * worst / window, 1e-9) << "round " << round;
  }
}

TEST(Findings, NameTheWinnerAndTheReason) {
  lab::Run crashed = run_with_pauses("crashed", {0.1});
  crashed.failure = "exit code 1";
  std::vector<Finding> findings = find_winners({run_with_pauses("rare", {20}, {"Full", "System.gc()"}),
                                                run_with_pauses("often", std::vector<double>(30, 2)), crashed});
  ASSERT_GE(findings.size(), 2);
  EXPECT_THAT(findings[0].text, HasSubstr("often paused for at most 2.00 ms, against 20.0 ms for rare"));
  EXPECT_THAT(findings[0].text, HasSubstr("a full collection (System.gc())"));
  EXPECT_THAT(findings[1].text, HasSubstr("rare paused for a total of 20.0 ms"));
  EXPECT_THAT(findings[1].text, HasSubstr("less often: once against 30 times"));
}

TEST(Findings, CallACloseRaceLevel) {
  EXPECT_THAT(find_winners({run_with_pauses("a", {10}), run_with_pauses("b", {10.2})}).at(0).text, HasSubstr("level"));
}

TEST(Formats, TextStaysText) {
  Report report{"", {run_with_pauses("=SUM(1,\"2\")", {1}), run_with_pauses("</script>\x1B[2J\xFF", {2})}, {}};
  EXPECT_THAT(to_csv(report), HasSubstr("\r\n\"'=SUM(1,\"\"2\"\")\",,1,1,1.000,"));
  EXPECT_THAT(to_text(report), Not(HasSubstr("\x1B")));
  EXPECT_THAT(to_html(report), HasSubstr("\\u003c/script>\\u001b[2J\xEF\xBF\xBD"));
}

}  // namespace
}  // namespace tenure::lab
