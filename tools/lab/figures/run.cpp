#include "tools/lab/figures/run.h"

#include "tools/lab/error.h"
#include "tools/lab/log/read_log.h"

namespace tenure::lab {

void Run::read_logs() {
  try {
    log = read_log(log_paths);
  } catch (const Error& error) {
    if (failure.empty()) failure = error.what();
    log.hides_pauses = log.hides_concurrent_phases = log.hides_stalls = true;
  }
  if (!failure.empty() && log.pauses.empty()) log.notes.clear();  // They would guess at another cause.
  figures = compute_figures(log, process);
}

}  // namespace tenure::lab
