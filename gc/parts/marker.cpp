#include "gc/parts/marker.h"

#include <array>

#include "gc/parts/narrow_roots.h"

namespace tenure::gc {

Marker::Marker(Heap& heap, MarkBitmap& bitmap, size_t heap_bytes)
    : heap_(heap),
      bitmap_(bitmap),
      stack_(heap_bytes / sizeof(Object)),
      slices_(heap_bytes / (kSliceSlots * sizeof(NarrowSlot))) {}

void Marker::mark_live_objects(ReferenceProcessor& references) {
  references_ = &references;
  update_strong_roots(heap_, RootTable::Scope::kAll, [this](Object* object) {
    mark(object);
    return object;
  });
  finish_tracing();
  references.process(*this, discovered_, RootTable::Scope::kAll);
  discovered_.clear();
  stack_.reset();
}

void Marker::mark(Object* object) {
  if (object != nullptr && bitmap_.mark(object)) stack_.push({NarrowSlot::encode(object)});
}

void Marker::finish_tracing() {
  for (drain_stack(); !slices_.empty(); drain_stack()) mark_slice(slices_.pop());
}

void Marker::drain_stack() {
  const Shape* shapes = heap_.shapes().data();
  const MarkBitmap::View bitmap = bitmap_.view();
  NarrowSlot* const bottom = stack_.begin();
  NarrowSlot* top = stack_.end();
  std::array<Object*, kQueueLength> queue{};
  size_t entered = 0, left = 0;
  while (true) {
    while (top > bottom && entered - left < kQueueLength) {
      Object* waiting = (--top)->get();
      __builtin_prefetch(waiting);
      __builtin_prefetch(waiting->address() + sizeof(Array));  // The fields may be in the next cache line.
      queue[entered++ % kQueueLength] = waiting;
    }
    if (entered == left) break;

    Object* object = queue[left++ % kQueueLength];
    const Shape& shape = shapes[object->header().shape()];
    bitmap.mark_range(object->address(), shape.size_of(object));
    if (shape.kind == Shape::Kind::kReferenceArray || shape.strength != Strength::kStrong) {
      stack_.set_end(top);
      scan_unusual(object, shape);
      top = stack_.end();
    } else {
      shape.for_each_slot<NarrowSlot>(object, [&](const NarrowSlot* slot) {
        const NarrowSlot target = *slot;
        if (target.bits != 0 && bitmap.mark(target.get())) *top++ = target;
      });
    }
  }
  stack_.set_end(top);
}

void Marker::scan_unusual(Object* object, const Shape& shape) {
  if (shape.is_array()) {
    auto* array = static_cast<Array*>(object);
    mark_slice({array->elements<NarrowSlot>(), static_cast<size_t>(array->length())});
    return;
  }
  const NarrowSlot* skipped = nullptr;
  if (references_->should_discover(object, shape.strength, *this)) {
    skipped = narrow(references_->referent_slot(object));
    if (!bitmap_.is_marked(skipped->get())) discovered_.push_back(object);
  }
  shape.for_each_slot<NarrowSlot>(object, [&](const NarrowSlot* slot) {
    if (slot != skipped) mark(slot->get());
  });
}

void Marker::mark_slice(Slice slots) {
  if (slots.size() > kSliceSlots) {
    slices_.push(slots.subspan(kSliceSlots));
    slots = slots.first(kSliceSlots);
  }
  for (const NarrowSlot& slot : slots) mark(slot.get());
}

}  // namespace tenure::gc
