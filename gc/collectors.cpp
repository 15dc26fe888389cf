#include "gc/collectors.h"

#include <array>

#include "gc/cms/cms_heap.h"
#include "gc/marksweep/mark_sweep_heap.h"
#include "gc/parallel/parallel_heap.h"
#include "gc/serial/serial_heap.h"
#include "gc/z/z_heap.h"

namespace tenure::gc {
namespace {

template <class Collector>
std::unique_ptr<Heap> create_heap(const Options& options) {
  return std::make_unique<Collector>(options);
}

constexpr std::array kCollectors = {
    CollectorInfo{"Serial", "UseSerialGC", BarrierKind::kCard, create_heap<SerialHeap>},
    CollectorInfo{"Parallel", "UseParallelGC", BarrierKind::kCard, create_heap<ParallelHeap>},
    CollectorInfo{"MarkSweep", "UseMarkSweepGC", BarrierKind::kCard, create_heap<MarkSweepHeap>},
    CollectorInfo{"CMS", "UseConcMarkSweepGC", BarrierKind::kCard, create_heap<CmsHeap>},
    CollectorInfo{"Z", "UseZGC", BarrierKind::kZ, create_heap<ZHeap>},
};

}  // namespace

std::span<const CollectorInfo> collectors() { return kCollectors; }

}  // namespace tenure::gc
