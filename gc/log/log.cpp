#include "gc/log/log.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "gc/log/decorators.h"
#include "gc/log/error.h"
#include "gc/log/option_text.h"
#include "gc/log/selection.h"
#include "gc/log/sink.h"
#include "platform/clock.h"
#include "platform/thread.h"

namespace tenure::gc::log {
namespace {

struct XlogFields {
  std::string selections, output, decorators, output_options;
};

// Colons separate the fields, except between double quotes: file="12:00.log".
XlogFields split_xlog_fields(std::string_view option) {
  std::array<std::string, 4> fields;
  size_t field = 0;
  bool quoted = false;
  for (char c : option) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c != ':' || quoted) {
      fields[field] += c;
    } else if (++field == fields.size()) {
      throw Error("Too many colons. The form is -Xlog:selections:output:decorators:output-options.");
    }
  }
  if (quoted) throw Error("A quotation mark is not closed.");
  return {fields[0], fields[1], fields[2], fields[3]};
}

std::string canonical_output_name(const std::string& name) {
  if (name.empty() || name == "#0") return "stdout";
  if (name == "#1") return "stderr";
  if (name == "stdout" || name == "stderr" || name.starts_with("file=")) return name;
  if (name.find('=') != std::string::npos) {
    throw Error(fmt::format("Invalid output '{}'. The outputs are stdout, stderr and file=<path>.", name));
  }
  return "file=" + name;
}

// The first line of every output, whatever it selects, so that nobody takes estimates for measurements.
std::string seed_header() {
  return fmt::format("Seed {}: all times are virtual, on {} virtual CPUs", platform::SeededRun::seed(),
                     platform::processor_count());
}

}  // namespace

struct Log::Output {
  Output(std::string_view name, Rotation rotation) : name(name), rotation(rotation) { thresholds.fill(Level::kOff); }

  Sink& sink() {
    if (!opened) opened = std::make_unique<Sink>(name, rotation);
    return *opened;
  }

  std::string name;
  Rotation rotation;
  Thresholds thresholds{};
  Decorators decorators{""};
  std::unique_ptr<Sink> opened;  // Most runs never write to their default output.
  bool owes_seed_header = platform::is_seeded();
};

Log::Log() {
  output_named("stdout", "").thresholds.fill(Level::kWarning);
  find_lowest_thresholds();
}

Log::~Log() = default;

void Log::configure(std::string_view option) {
  if (option == "async") return;  // Lines are always written at once.
  if (option == "disable") {
    outputs_.clear();
    find_lowest_thresholds();
    return;
  }
  XlogFields fields = split_xlog_fields(option);
  std::vector<std::string_view> items = split(fields.selections, ',');
  if (fields.selections.empty()) items = {"all"};
  std::vector<Selection> selections(items.begin(), items.end());
  Decorators decorators(fields.decorators);

  Output& output = output_named(canonical_output_name(fields.output), fields.output_options);
  output.sink();  // An unwritable file is an error now, and not in the first pause.
  output.decorators = std::move(decorators);
  std::vector<std::string_view> unmatched;
  for (size_t item = 0; item < items.size(); ++item) {
    bool matched = false;
    for (size_t tag_set = 0; tag_set < kTagSetCount; ++tag_set) {
      if (!selections[item].matches(kTagSets[tag_set])) continue;
      output.thresholds[tag_set] = selections[item].level();
      matched = true;
    }
    if (!matched && selections[item].level() != Level::kOff) unmatched.push_back(items[item]);
  }
  find_lowest_thresholds();
  for (std::string_view item : unmatched) {
    write(Level::kWarning, "logging", "No tag set matches selection: {}. -Xlog:help lists those that tenure writes.",
          item);
  }
}

std::string Log::help() {
  std::string tag_sets;
  for (std::string_view tag_set : kTagSets) tag_sets += fmt::format(" {}", tag_set);
  std::replace(tag_sets.begin(), tag_sets.end(), ',', '+');
  return fmt::format(R"(Usage: -Xlog[:[selections][:[output][:[decorators][:output-options]]]]

selections      tag[+tag...][*][=level], separated by commas, or all[=level]. Without the star, a line
                must have exactly these tags. A later selection overrides an earlier one.
levels          trace, debug, info (the default), warning, error, off
tag sets       {}
output          stdout (the default), stderr or file=<path>, where %p is the process and %t the start time
decorators      {}
output-options  filecount=<files kept beside the newest> (5), filesize=<size at which a new file starts> (20m)

-Xlog:gc                         one line for each pause
-Xlog:gc*:file=gc.log            each pause in detail, in a file
-Xlog:gc,gc+age=trace::uptime    pauses and the ages of the survivors, with only the time in front
-Xlog:disable                    forget the -Xlog options so far, and log no warnings either
)",
                     tag_sets, Decorators::help());
}

Log::Output& Log::output_named(std::string_view name, std::string_view options) {
  if (!options.empty() && !name.starts_with("file=")) throw Error("Only a file output takes output options.");
  Rotation rotation = Rotation::parse(options);
  for (auto& output : outputs_) {
    if (output->name != name) continue;
    if (!options.empty()) write(Level::kWarning, "logging", "Output options for existing outputs are ignored.");
    return *output;
  }
  return *outputs_.emplace_back(std::make_unique<Output>(name, rotation));
}

void Log::find_lowest_thresholds() {
  lowest_.fill(Level::kOff);
  for (const auto& output : outputs_) {
    for (size_t i = 0; i < kTagSetCount; ++i) lowest_[i] = std::min(lowest_[i], output->thresholds[i]);
  }
}

void Log::write_line(Level level, TagSet tags, std::string_view text) {
  std::lock_guard lock(writing_);
  const platform::Timestamp now = platform::log_timestamp();
  const Stamp stamp{level, tags, now.epoch_nanos, now.monotonic_nanos, now.uptime_nanos};
  for (auto& output : outputs_) {
    if (level < output->thresholds[tags.index()]) continue;
    const std::string prefix = output->decorators.prefix(stamp);
    if (std::exchange(output->owes_seed_header, false)) output->sink().write_line(prefix + seed_header());
    output->sink().write_line(std::string(prefix).append(text));
  }
}

}  // namespace tenure::gc::log
