#include "gc/collectors.h"

#include <array>

#include "gc/serial/serial_heap.h"
#if __has_include("gc/parallel/parallel_heap.h")
#include "gc/parallel/parallel_heap.h"
#endif
#if __has_include("gc/marksweep/mark_sweep_heap.h")
#include "gc/marksweep/mark_sweep_heap.h"
#endif
#if __has_include("gc/cms/cms_heap.h")
#include "gc/cms/cms_heap.h"
#endif
#if __has_include("gc/z/z_heap.h")
#include "gc/z/z_heap.h"
#endif

namespace tenure::gc {
namespace {

template <class Collector>
std::unique_ptr<Heap> create_heap(const Options& options) {
  return std::make_unique<Collector>(options);
}

constexpr std::array kCollectors = {
    CollectorInfo{"Serial", "UseSerialGC", BarrierKind::kCard, create_heap<SerialHeap>},
#if __has_include("gc/parallel/parallel_heap.h")
    CollectorInfo{"Parallel", "UseParallelGC", BarrierKind::kCard, create_heap<ParallelHeap>},
#endif
#if __has_include("gc/marksweep/mark_sweep_heap.h")
    CollectorInfo{"MarkSweep", "UseMarkSweepGC", BarrierKind::kCard, create_heap<MarkSweepHeap>},
#endif
#if __has_include("gc/cms/cms_heap.h")
    CollectorInfo{"CMS", "UseConcMarkSweepGC", BarrierKind::kCard, create_heap<CmsHeap>},
#endif
#if __has_include("gc/z/z_heap.h")
    CollectorInfo{"Z", "UseZGC", BarrierKind::kZ, create_heap<ZHeap>},
#endif
};

}  // namespace

std::span<const CollectorInfo> collectors() { return kCollectors; }

}  // namespace tenure::gc
