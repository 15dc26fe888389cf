#include "tools/lab/compare/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>

#include "tools/lab/error.h"
#include "tools/lab/log/cursor.h"

namespace tenure::lab {
namespace {

constexpr timespec kTick = {0, 100'000'000};
constexpr size_t kLongestReason = 200;

sigset_t awaited_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  return signals;
}

pid_t spawn(const Launch& launch) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, launch.input_path.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, launch.output_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0666);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, launch.errors_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0666);

  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::vector<char*> arguments;
  arguments.reserve(launch.command.size() + 1);
  for (const std::string& word : launch.command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  pid_t child = 0;
  int problem = posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (problem != 0) throw Error(fmt::format("cannot run {}: {}", launch.command[0], std::strerror(problem)));
  return child;
}

// It stays a zombie, so that its group's number cannot be given to another.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

double milliseconds_in(timeval time) { return time.tv_sec * 1e3 + time.tv_usec / 1e3; }

// The first line that names an error, or else the first that is not a warning.
std::string telling_line(const std::string& path, bool must_name_error) {
  std::ifstream file(path);
  std::string fallback;
  for (std::string line; std::getline(file, line);) {
    if (trimmed(line).empty() || contains(line, "arning") || line.starts_with("Picked up ")) continue;
    if (line.starts_with("Error occurred during initialization"))
      std::getline(file, line);
    else if (!contains(line, "Exception") && !contains(line, "rror") && !line.starts_with("Unrecognized")) {
      if (fallback.empty() && !must_name_error) fallback = line;
      continue;
    }
    return line;
  }
  return fallback;
}

}  // namespace

void defer_interrupts() {
  sigset_t signals = awaited_signals();
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, children would leave no status.
}

Ending run_process(const Launch& launch, const std::function<void(double)>& tick) {
  auto start = std::chrono::steady_clock::now();
  auto seconds = [&] { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(); };
  pid_t child = spawn(launch);

  Ending::Kind kind = Ending::kExited;
  sigset_t signals = awaited_signals();
  while (kind == Ending::kExited && !has_ended(child)) {
    tick(seconds());
    int signal = sigtimedwait(&signals, nullptr, &kTick);
    if (signal > 0 && signal != SIGCHLD) {
      kind = Ending::kInterrupted;
    } else if (signal != SIGCHLD && seconds() > launch.timeout_s) {
      kind = Ending::kTimedOut;
    }
  }
  double wall_ms = seconds() * 1000;
  kill(-child, SIGKILL);

  int status = 0;
  rusage use{};
  wait4(child, &status, 0, &use);
  if (kind == Ending::kExited && WIFSIGNALED(status)) kind = Ending::kSignalled;
  return {kind,
          WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
          {wall_ms, milliseconds_in(use.ru_utime) + milliseconds_in(use.ru_stime), use.ru_maxrss * 1024.0}};
}

std::string explain_failure(const Launch& launch, const Ending& ending) {
  if (ending.kind == Ending::kTimedOut) return fmt::format("timed out after {} s (--timeout)", launch.timeout_s);
  std::string how = ending.kind == Ending::kExited ? fmt::format("exit code {}", ending.code)
                                                   : fmt::format("signal {} ({})", ending.code, strsignal(ending.code));
  std::string line = telling_line(launch.errors_path, false);
  if (line.empty()) line = telling_line(launch.output_path, true);
  return line.empty() ? how : fmt::format("{}: {}", how, trimmed(line).substr(0, kLongestReason));
}

}  // namespace tenure::lab
