#include "gc/collectors.h"

#include <array>

#include "gc/serial/serial_heap.h"

namespace tenure::gc {
namespace {

template <class Collector>
std::unique_ptr<Heap> create_heap(const Options& options) {
  return std::make_unique<Collector>(options);
}

constexpr std::array kCollectors = {
    CollectorInfo{"Serial", "UseSerialGC", BarrierKind::kCard, create_heap<SerialHeap>},
};

}  // namespace

std::span<const CollectorInfo> collectors() { return kCollectors; }

}  // namespace tenure::gc
