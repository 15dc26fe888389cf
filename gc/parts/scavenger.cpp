#include "gc/parts/scavenger.h"

#include <algorithm>
#include <utility>

#include "gc/parts/card_table.h"
#include "gc/parts/narrow_roots.h"
#include "gc/parts/object_copy.h"
#include "gc/parts/prefetch.h"

namespace tenure::gc {

Scavenger::Scavenger(Heap& heap, Nursery& nursery, OldGeneration& old)
    : heap_(heap),
      shapes_(heap.shapes().data()),
      nursery_(nursery),
      old_(old),
      young_bits_(NarrowSlot::encode(Object::at_address(nursery.begin()))),
      unmoved_((nursery.eden().max_capacity() + nursery.from().max_capacity()) / sizeof(Object)) {}

// Gives the object's new address, copying it if this is the first reference to reach it.
[[gnu::always_inline]] inline Object* Scavenger::evacuate(Object* object) {
  const Header header = object->header();
  if (header.is_forwarded()) return header.forwardee();
  if (header.is_self_forwarded() || is_in_to_space(object)) [[unlikely]]
    return object;

  const size_t bytes = shapes_[header.shape()].size_of(object);
  std::byte* copy = nullptr;
  uint32_t age = header.age();
  if (age < tenuring_threshold_ && survivors_.fits(bytes)) {
    copy = std::exchange(survivors_.top, survivors_.top + bytes);
    age = std::min(age + 1, Header::kMaxAge);
    result_.ages[age] += bytes;
  } else if (promoted_.fits(bytes) || take_promotion_area(bytes)) [[likely]] {
    copy = std::exchange(promoted_.top, promoted_.top + bytes);
    old_.starts().record(copy, bytes);
  } else {
    return leave_in_place(object, bytes);
  }
  __builtin_prefetch(copy + kWriteLead, 1);
  copy_object(copy, object->address(), bytes);
  Object::at_address(copy)->set_header(header.with_age(age));
  object->set_header(Header::forwarding_to(Object::at_address(copy)));
  return Object::at_address(copy);
}

ScavengeResult Scavenger::scavenge(CollectionId id, uint32_t tenuring_threshold, ReferenceProcessor& references) {
  references_ = &references;
  tenuring_threshold_ = tenuring_threshold;
  result_ = {};
  to_begin_ = nursery_.to().begin();
  survivors_ = {to_begin_, to_begin_, nursery_.to().end()};
  next_unmoved_ = unmoved_.begin();
  std::byte* old_top = old_.space().top();

  const auto phase = [&](std::string_view name) {
    return PhaseScope(heap_.reporter(), id, name, PhaseStart::Kind::kMinor);
  };
  {
    const PhaseScope scope = phase("Scan roots");
    update_strong_roots(heap_, RootTable::Scope::kRecent,
                        [this](Object* object) { return nursery_.is_young(object) ? evacuate(object) : object; });
  }
  {
    const PhaseScope scope = phase("Scan dirty cards");
    scan_dirty_cards(old_top);
  }
  {
    const PhaseScope scope = phase("Copy reachable objects");
    finish_tracing();
  }
  references.process(*this, discovered_, RootTable::Scope::kRecent);

  discovered_.clear();
  retire_promotion_area();
  nursery_.to().set_top(survivors_.top);
  if (!unmoved_.empty()) {
    for (const NarrowSlot& object : unmoved_)
      object.get()->set_header(object.get()->header().with_self_forwarded(false));
    unmoved_.reset();
  }
  return result_;
}

// The old generation's references to young objects are roots, and all lie under dirty cards.
void Scavenger::scan_dirty_cards(std::byte* old_top) {
  std::span<std::byte> next = next_dirty_run(old_.space().begin(), old_top, kCardsPerRun);
  while (!next.empty()) {
    const std::span<std::byte> run = next;
    next = next_dirty_run(run.data() + run.size(), old_top, kCardsPerRun);
    prefetch_range(next.data(), next.size());
    set_cards(run.data(), run.data() + run.size(), Card::kClean);
    batch_end_ = old_.find_young_slots(run, nursery_.begin(), batch_end_);
    if (batch_end_ >= &batch_[kBatchSlots]) evacuate_batch();
  }
}

// Cheney's loop.
void Scavenger::finish_tracing() {
  while (true) {
    evacuate_batch();
    if (survivors_.scan < survivors_.top || promoted_.scan < promoted_.top) {
      for (CopyQueue* queue : {&survivors_, &promoted_}) {
        std::byte* begin = std::exchange(queue->scan, queue->top);
        scan_objects(begin, queue->top);
      }
    } else if (!unscanned_areas_.empty()) {
      const std::span<std::byte> area = unscanned_areas_.back();
      unscanned_areas_.pop_back();
      scan_objects(area.data(), area.data() + area.size());
    } else if (next_unmoved_ < unmoved_.end()) {
      Object* object = next_unmoved_++->get();
      scan_objects(object->address(), object->address() + 1);
    } else {
      return;
    }
  }
}

// Gathers the young references of the objects that start in [begin, end).
void Scavenger::scan_objects(std::byte* begin, const std::byte* end) {
  const Shape* shapes = shapes_;
  const uint32_t young_bits = young_bits_;
  NarrowSlot** batch_end = batch_end_;
  while (begin < end) {
    Object* object = Object::at_address(begin);
    const Shape& shape = shapes[object->header().shape()];
    const size_t bytes = shape.size_of(object);
    prefetch_ahead_of_walk(begin, bytes);
    begin += bytes;
    const NarrowSlot* skipped = shape.strength == Strength::kStrong ? nullptr : discover(object, shape.strength);
    shape.for_each_slot<NarrowSlot>(object, [&](NarrowSlot* slot) {
      *batch_end = slot;
      batch_end += slot->bits >= young_bits && slot != skipped ? 1 : 0;  // No branch: it would be a coin toss.
      if (batch_end >= &batch_[kBatchSlots]) [[unlikely]] {
        batch_end_ = batch_end;
        evacuate_batch();
        batch_end = batch_end_;
      }
    });
  }
  batch_end_ = batch_end;
}

// Gives the referent's slot if tracing should pass over it.
const NarrowSlot* Scavenger::discover(Object* reference, Strength strength) {
  if (!references_->should_discover(reference, strength, *this)) return nullptr;
  const NarrowSlot* referent = narrow(references_->referent_slot(reference));
  if (referent->bits >= young_bits_) discovered_.push_back(reference);
  return referent;
}

void Scavenger::evacuate_batch() {
  const auto prefetch_target = [](const NarrowSlot* slot) {
    __builtin_prefetch(slot->get()->address(), 1);
    __builtin_prefetch(slot->get()->address() + kCacheLineBytes - kObjectAlignment);  // Many straddle two lines.
  };
  NarrowSlot** const end = std::exchange(batch_end_, batch_.data());
  NarrowSlot** ahead = batch_.data();
  for (; ahead < std::min(end, &batch_[kPrefetchDistance]); ++ahead) prefetch_target(*ahead);
  for (NarrowSlot** next = batch_.data(); next < end; ++next) {
    if (ahead < end) prefetch_target(*ahead++);
    NarrowSlot* slot = *next;
    const uint32_t bits = NarrowSlot::encode(evacuate(slot->get()));
    slot->bits = bits;
    if (bits >= young_bits_) dirty(card_for(slot));  // If the slot is old, the next collection needs it too.
  }
}

bool Scavenger::take_promotion_area(size_t bytes) {
  if (promoted_.scan < promoted_.top) unscanned_areas_.emplace_back(promoted_.scan, promoted_.top);
  retire_promotion_area();
  if (result_.failed_bytes == 0) promotion_area_ = old_.take_promotion_area(bytes, SIZE_MAX);
  promoted_ = {promotion_area_.data(), promotion_area_.data(), promotion_area_.data() + promotion_area_.size()};
  return !promotion_area_.empty();
}

void Scavenger::retire_promotion_area() {
  if (promotion_area_.empty()) return;
  result_.promoted_bytes += promoted_.top - promotion_area_.data();
  old_.retire_promotion_area(promotion_area_, promoted_.top);
  promotion_area_ = {};
  promoted_ = {};
}

Object* Scavenger::leave_in_place(Object* object, size_t bytes) {
  if (result_.failed_bytes == 0) result_.failed_bytes = bytes;
  object->set_header(object->header().with_self_forwarded(true));
  unmoved_.push({NarrowSlot::encode(object)});
  return object;
}

Object* Scavenger::survivor(Object* object) {
  if (!nursery_.is_young(object) || is_in_to_space(object)) return object;
  const Header header = object->header();
  if (header.is_forwarded()) return header.forwardee();
  return header.is_self_forwarded() ? object : nullptr;
}

void Scavenger::keep_alive(AnySlot* slot) { write(slot, evacuate(read(slot))); }

}  // namespace tenure::gc
