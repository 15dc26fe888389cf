#include "gc/z/non_strong_references.h"

#include "gc/critical_sections.h"
#include "gc/z/parts.h"

namespace tenure::gc::z {

void NonStrongReferences::begin(Marker& finished) {
  marker_ = &finished;
  may_revive_ = finished.found_finalizable();
}

// A thread may still be looking at a dead object's marks when the last slot is cleared. After the handshake none is, so
// regions and forwarding tables may be freed.
void NonStrongReferences::process(ReferenceProcessor& processor, RootTable::Scope weak_roots) {
  processor.process(*this, marker_.load()->take_discovered(), weak_roots);
  marker_ = nullptr;
  const NoCriticalSections none;
  parts_.heap.safepoints().handshake();
}

Object* NonStrongReferences::read_unless_dead(ColouredSlot* slot) {
  const Marker* marker = marker_;  // Before the slot: if processing is over, the slot has been cleared.
  Object* object = parts_.healer.remap(slot->get());
  if (marker == nullptr || object == nullptr) return object;
  // A mark made for a finalizer's sake is not enough. The store barrier no longer helps the marker, so the program
  // could hide from it whatever it has yet to reach from that object.
  const bool is_in_doubt = marker->is_dead(object) || (is_reviving_ && marker->covers(*parts_.regions.of(object)));
  if (is_in_doubt && outlasts_finalization(slot)) revived_.await([this] { return !may_revive_; });
  if (marker->is_dead(object)) return nullptr;
  // Since we read the slot, it may have been cleared and the object then marked for a finalizer's sake.
  return slot->get().address() != nullptr ? object : nullptr;
}

// Soft and weak references are cleared whether or not a finalizer revives their referent. The others are not.
bool NonStrongReferences::outlasts_finalization(ColouredSlot* slot) const {
  if (!parts_.regions.contains(slot)) return true;  // A weak root.
  const auto* reference =
      Object::at_address(reinterpret_cast<std::byte*>(slot) - parts_.heap.references().layout.referent);
  return parts_.shapes.of(reference).strength >= Strength::kFinal;
}

Object* NonStrongReferences::read(AnySlot* slot) const { return parts_.healer.heal(coloured(slot)).object; }

void NonStrongReferences::write(AnySlot* slot, Object* value) const {
  coloured(slot)->exchange(ColouredPointer::to(value, parts_.healer.colours().stored()));
  parts_.remembered.add_if_in_old_object(coloured(slot));
}

void NonStrongReferences::keep_alive(AnySlot* slot) {
  if (Object* object = read(slot)) marker_.load()->revive(object);
}

void NonStrongReferences::finish_tracing() {
  is_reviving_ = true;
  if (Marker& marker = *marker_; marker.has_work()) marker.trace(parts_.gang.size(), [] { return false; });
  may_revive_ = false;
  is_reviving_ = false;
  revived_.announce();
}

}  // namespace tenure::gc::z
