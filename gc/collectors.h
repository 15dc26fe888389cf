#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "gc/heap.h"
#include "gc/options.h"

namespace tenure::gc {

// Which Barrier the interpreter must be compiled with.
enum class BarrierKind { kCard, kZ };

struct CollectorInfo {
  std::string_view name;  // "Serial"
  std::string_view flag;  // "UseSerialGC"
  BarrierKind barrier;
  // Throws std::runtime_error, with a message fit for the user, when the heap cannot be had.
  std::unique_ptr<Heap> (*create)(const Options& options);
};

std::span<const CollectorInfo> collectors();  // The first is the default.

}  // namespace tenure::gc
