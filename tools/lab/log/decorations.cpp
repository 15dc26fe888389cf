#include "tools/lab/log/decorations.h"

namespace tenure::lab {
namespace {

constexpr size_t kLongestDecoration = 80;
constexpr double kLongestUptimeMs = 1e12;  // 2001, as a time of day.

// Clocks from the least useful to the most.
enum class ClockRank { kNone, kTimeOfDay, kUptime, kNanoseconds };

class DecorationRun {
 public:
  void read(std::string_view field) {
    ++line_.decorations;
    if (field.empty()) return;
    if (is_digit(field.front())) {
      read_clock(Cursor(field));
    } else if (field == "info" || field == "debug" || field == "trace" || field == "warning" || field == "error") {
      line_.level = field;
    } else if (!line_.level.empty() || field == "gc" || field.starts_with("gc,") || field.starts_with("safepoint")) {
      line_.tags = field;
    }
  }

  std::optional<DecoratedLine> with_message(std::string_view message) {
    if (!line_.stamp && line_.level.empty() && line_.tags.empty()) return std::nullopt;
    line_.message = message;
    return line_;
  }

 private:
  void read_clock(Cursor field) {
    if (std::optional<double> date = field.date_ms()) return offer(ClockRank::kTimeOfDay, {*date, false});
    std::optional<double> amount = field.number();
    if (!amount) return;
    if (field.rest() == "s") {
      offer(ClockRank::kUptime, {*amount * 1000, true});
    } else if (field.rest() == "ms") {
      bool is_uptime = *amount < kLongestUptimeMs;
      offer(is_uptime ? ClockRank::kUptime : ClockRank::kTimeOfDay, {*amount, is_uptime});
    } else if (field.rest() == "ns") {
      offer(ClockRank::kNanoseconds, {*amount / 1e6, false});  // timenanos and uptimenanos look alike.
    }
  }

  void offer(ClockRank rank, Stamp stamp) {
    if (rank < rank_) return;
    rank_ = rank;
    line_.stamp = stamp;
  }

  DecoratedLine line_;
  ClockRank rank_ = ClockRank::kNone;
};

}  // namespace

std::optional<DecoratedLine> parse_decorations(std::string_view line) {
  for (size_t at = line.find('['); at != line.npos; at = line.find('[', at)) {
    DecorationRun run;
    bool is_whole = true;
    while (at < line.size() && line[at] == '[') {
      size_t close = ++at;
      while (close < line.size() && line[close] != ']' && line[close] != '[') ++close;
      if (close == line.size() || line[close] == '[' || close - at > kLongestDecoration) {
        is_whole = false;
        at = close;
        break;
      }
      run.read(trimmed(line.substr(at, close - at)));
      at = close + 1;
    }
    if (!is_whole) continue;
    std::optional<DecoratedLine> decorated = run.with_message(trimmed(line.substr(at)));
    // A program's own "[info] working [0.5s][gc] ..." has the log's decorations further on.
    if (decorated && (decorated->stamp || !decorated->tags.empty() || !contains(decorated->message, "]["))) {
      return decorated;
    }
  }
  return std::nullopt;
}

}  // namespace tenure::lab
