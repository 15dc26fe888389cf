#include "gc/serial/serial_heap.h"

namespace tenure::gc {
namespace {

constexpr GenerationalNames kSerialNames{
    .collector = "Serial",
    .young = "DefNew",
    .young_title = "def new generation",
    .old = "Tenured",
    .old_title = "tenured generation",
    .eden_pool = "Eden Space",
    .survivor_pool = "Survivor Space",
    .old_pool = "Tenured Gen",
    .young_manager = "Copy",
    .full_manager = "MarkSweepCompact",
};

}  // namespace

SerialHeap::SerialHeap(const Options& options)
    : GenerationalHeap(options, GenerationSizes::from(options), kSerialNames),
      tenured_(old_memory(), sizes().initial_old, shapes(), wants_poison(options)),
      scavenger_(*this, nursery(), tenured_),
      mark_compact_(*this, reserved(), nursery(), tenured_) {
  set_old_generation(tenured_);
}

}  // namespace tenure::gc
