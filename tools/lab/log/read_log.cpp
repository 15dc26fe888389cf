#include "tools/lab/log/read_log.h"

#include <fmt/core.h>

#include "tools/lab/error.h"
#include "tools/lab/log/jdk8_reader.h"
#include "tools/lab/log/line_reader.h"
#include "tools/lab/log/unified_reader.h"

namespace tenure::lab {
namespace {

constexpr size_t kOpeningLines = 1000;
constexpr double kOverlappingCollections = 3;  // A number can be taken some time before its first line.

// Offers each line to both dialects, so that nothing has to guess which one a file is in.
struct Readers {
  void read(const std::string& path, size_t most_lines) {
    LineReader lines(path);
    while (lines.line_number() < most_lines) {
      std::optional<std::string_view> line = lines.next();
      if (!line) break;
      if (!has_text) is_binary = contains(*line, std::string_view("\0", 1));
      has_text |= !line->empty();
      builder.set_place(path, lines.line_number(), *line);
      if (!unified.read(*line)) jdk8.read(*line);
    }
  }

  std::string_view why_no_log() const {
    if (!has_text) return "it is empty. A JVM writes one if it is given '-Xlog:gc*:file=gc.log'";
    if (is_binary) return "it is not text. Unpack it if it is an archive";
    return "no line of it comes from -Xlog:gc, -Xlog:safepoint or -XX:+PrintGC";
  }

  LogBuilder builder;
  UnifiedReader unified{builder};
  Jdk8Reader jdk8{builder};
  bool has_text = false;
  bool is_binary = false;
};

}  // namespace

GcLog read_log(const std::vector<std::string>& paths) {
  Readers readers;
  for (const std::string& path : paths) {
    if (std::optional<double> last = readers.unified.highest_id()) {
      Readers opening;
      opening.read(path, kOpeningLines);
      if (double next = opening.unified.first_id().value_or(0); next > *last + kOverlappingCollections) {
        readers.builder.log().notes.push_back(fmt::format(
            "The collections between GC({}) and GC({}) are missing, so throughput is overstated.", *last, next));
      }
    }
    readers.read(path, SIZE_MAX);
  }
  readers.jdk8.finish();
  readers.unified.finish();

  if (!readers.builder.is_gc_log() && readers.builder.log().unread_count == 0) {
    throw Error(fmt::format("{} is not a GC log: {}", paths.back(), readers.why_no_log()));
  }
  GcLog log = readers.builder.finish();
  if (log.pauses.empty() && !log.hides_pauses) {
    log.hides_pauses = log.unread_count > 0 || !readers.builder.has_vm_start();
    log.notes.emplace_back(log.hides_pauses ? "The log has no pause that could be read, and may not be the whole run's."
                                            : "No collection ran. A smaller heap or a longer run would cause some.");
  }
  return log;
}

LogOpening read_opening(const std::string& path) {
  Readers readers;
  readers.read(path, kOpeningLines);
  std::optional<Stamp> stamp = readers.builder.first_stamp();
  return {readers.builder.has_vm_start(), stamp ? stamp->ms : readers.unified.first_id()};
}

}  // namespace tenure::lab
