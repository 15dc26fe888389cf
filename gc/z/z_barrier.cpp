#include "gc/z/z_barrier.h"

#include "gc/z/z_heap.h"

namespace tenure::gc {
namespace {

z::Parts& parts_of(Mutator& self) { return static_cast<ZHeap&>(self.heap()).parts(); }

// The store barrier's slow path. It may follow the store, because no pause can come between them.
void record_store(Mutator& self, z::ColouredSlot* slot, z::ColouredPointer before, Object* overwritten) {
  if (!before.has(self.barrier().bad_for_store)) return;
  ++self.barrier().slow_paths;
  z::Parts& parts = parts_of(self);
  parts.young_marker.keep_alive(overwritten);
  parts.remembered.add_if_in_old_object(slot);
}

}  // namespace

Object* ZBarrier::load_slowly(Mutator& self, Slot* slot) {
  const z::Healer::Result result = parts_of(self).healer.heal(slot);
  ++self.barrier().slow_paths;
  self.barrier().healed_slots += result.healed ? 1 : 0;
  return result.object;
}

Object* ZBarrier::exchange(Mutator& self, Slot* slot, Object* value) {
  const z::ColouredPointer before = slot->exchange(z::ColouredPointer::to(value, self.barrier().store_colour));
  Object* overwritten = parts_of(self).healer.remap(before);
  record_store(self, slot, before, overwritten);
  return overwritten;
}

// Compares objects, not bits: another thread may heal the slot meanwhile, and that must not make this fail.
Object* ZBarrier::compare_exchange(Mutator& self, Slot* slot, Object* expected, Object* value) {
  while (true) {
    const z::ColouredPointer before = slot->get();
    Object* found = parts_of(self).healer.remap(before);
    if (found != expected) return found;
    if (slot->replace(before, z::ColouredPointer::to(value, self.barrier().store_colour))) {
      record_store(self, slot, before, found);
      return found;
    }
  }
}

void ZBarrier::copy(Mutator& self, Slot* to, Slot* from, size_t count) {
  if (to < from || to >= from + count) {
    for (size_t i = 0; i < count; ++i) store(self, to + i, load(self, from + i));
  } else {
    for (size_t i = count; i-- > 0;) store(self, to + i, load(self, from + i));
  }
}

// The marker passed over this slot, so an object that the program takes from it would otherwise go unmarked.
Object* ZBarrier::load_weak(Mutator& self, Slot* slot) {
  Object* object = peek_weak(self, slot);
  parts_of(self).young_marker.keep_alive(object);
  return object;
}

Object* ZBarrier::peek_weak(Mutator& self, Slot* slot) {
  z::NonStrongReferences& non_strong = parts_of(self).non_strong;
  return non_strong.is_processing() ? non_strong.read_unless_dead(slot) : load(self, slot);
}

}  // namespace tenure::gc
