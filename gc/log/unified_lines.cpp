#include "gc/log/unified_lines.h"

#include "gc/log/cms_lines.h"
#include "gc/log/jdk17_lines.h"
#include "gc/log/mark_sweep_lines.h"
#include "gc/log/parallel_lines.h"
#include "gc/log/z_lines.h"

namespace tenure::gc::log {

std::unique_ptr<Listener> unified_lines_for(std::string_view collector, Log& log, std::string version) {
  if (collector == "Parallel") return std::make_unique<ParallelLines>(log, std::move(version));
  if (collector == "MarkSweep") return std::make_unique<MarkSweepLines>(log, std::move(version));
  if (collector == "CMS") return std::make_unique<CmsLines>(log, std::move(version));
  if (collector == "Z") return std::make_unique<ZLines>(log, std::move(version));
  return std::make_unique<Jdk17Lines>(log, std::move(version));
}

}  // namespace tenure::gc::log
