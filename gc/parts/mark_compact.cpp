#include "gc/parts/mark_compact.h"

namespace tenure::gc {

MarkCompact::MarkCompact(Heap& heap, std::span<std::byte> reserved, Nursery& nursery, OldGeneration& old)
    : heap_(heap),
      nursery_(nursery),
      old_(old),
      bitmap_(reserved),
      marker_(heap, bitmap_, reserved.size()),
      compactor_(heap, bitmap_, reserved) {}

// The phases carry HotSpot's names. Here phase 2 reads only the bitmap, phase 3 covers only the roots, and phase 4
// updates each object's references as it moves it.
void MarkCompact::collect(CollectionId id, ReferenceProcessor& references) {
  const Reporter& reporter = heap_.reporter();
  {
    const PhaseScope phase(reporter, id, "Phase 1: Mark live objects");
    marker_.mark_live_objects(references);
  }
  {
    const PhaseScope phase(reporter, id, "Phase 2: Compute new object addresses");
    BumpSpace& old = old_.space();
    const size_t live = compactor_.measure({&old, &nursery_.eden(), &nursery_.from(), &nursery_.to()});
    if (live > old.capacity()) old_.grow_by(live - old.capacity());
    compactor_.plan();
  }
  {
    const PhaseScope phase(reporter, id, "Phase 3: Adjust pointers");
    compactor_.adjust_roots();
  }
  {
    const PhaseScope phase(reporter, id, "Phase 4: Move objects");
    compactor_.slide(old_.starts());
    compactor_.finish();
  }
}

}  // namespace tenure::gc
