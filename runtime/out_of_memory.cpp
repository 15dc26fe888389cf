#include "runtime/out_of_memory.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <exception>

#include "platform/clock.h"
#include "runtime/heap_dump/heap_dump.h"
#include "runtime/vm.h"

namespace tenure::runtime {
namespace {

// Standard output may be on the disk that is full, which is no reason to fail.
void announce_line(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

std::string heap_dump_path() {
  const std::string& given = vm.settings->heap_dump_path;
  struct stat status {};
  const bool is_folder = stat(given.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
  if (!given.empty() && !is_folder) return given;
  return fmt::format("{}{}java_pid{}.hprof", given, is_folder && !given.ends_with('/') ? "/" : "", getpid());
}

void dump_heap_and_tell(JavaThread& thread) {
  const std::string path = heap_dump_path();
  announce_line(fmt::format("Dumping heap to {} ...", path));
  const int64_t start = platform::monotonic_nanos();
  try {
    const uint64_t bytes = dump_heap(thread, path);
    const double seconds = static_cast<double>(platform::monotonic_nanos() - start) / platform::kNanosPerSecond;
    announce_line(fmt::format("Heap dump file created [{} bytes in {:.3f} secs]", bytes, seconds));
  } catch (const std::exception& failure) {
    announce_line(failure.what());
  }
}

}  // namespace

void act_on_out_of_memory(JavaThread& thread, std::string_view reason) {
  constexpr int kOutOfMemoryExitCode = 3;
  static std::atomic<bool> acted{false};
  const Settings& settings = *vm.settings;
  if (!(settings.heap_dump_on_out_of_memory || settings.exit_on_out_of_memory) || acted.exchange(true)) return;

  // Or other threads could meet their own errors meanwhile, and drop the evidence or end the process.
  vm.heap->with_world_stopped(thread, "OutOfMemory", [&] {
    if (settings.heap_dump_on_out_of_memory) {
      announce_line(fmt::format("java.lang.OutOfMemoryError: {}", reason));
      dump_heap_and_tell(thread);
    }
    if (settings.exit_on_out_of_memory) {
      announce_line(fmt::format("Terminating due to java.lang.OutOfMemoryError: {}", reason));
      _exit(kOutOfMemoryExitCode);  // As on HotSpot, no shutdown hook runs.
    }
  });
}

}  // namespace tenure::runtime
