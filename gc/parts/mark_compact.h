#pragma once

#include <span>

#include "gc/parts/compactor.h"
#include "gc/parts/marker.h"
#include "gc/parts/nursery.h"
#include "gc/parts/old_generation.h"

namespace tenure::gc {

// A full collection on one thread: both generations slide into the old one, and what does not fit stays young.
class MarkCompact {
 public:
  MarkCompact(Heap& heap, std::span<std::byte> reserved, Nursery& nursery, OldGeneration& old);

  void collect(CollectionId id, ReferenceProcessor& references);

 private:
  Heap& heap_;
  Nursery& nursery_;
  OldGeneration& old_;
  MarkBitmap bitmap_;
  Marker marker_;
  Compactor compactor_;
};

}  // namespace tenure::gc
