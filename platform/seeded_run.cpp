#include "platform/seeded_run.h"

#include <utility>

#include "platform/seeded/scheduler.h"
#include "platform/thread.h"

namespace tenure::platform {

SeededRun::SeededRun(uint64_t seed) {
  seeded::scheduler = new seeded::Scheduler(seed, chosen_processor_count().value_or(kDefaultProcessors));
}

SeededRun::~SeededRun() { delete std::exchange(seeded::scheduler, nullptr); }

uint64_t SeededRun::seed() { return seeded::scheduler->seed(); }

void seeded::end_turn() { scheduler->end_turn(); }

}  // namespace tenure::platform
