#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "gc/barrier.h"
#include "gc/mutator.h"
#include "gc/object.h"

namespace tenure::gc::z {

enum class Generation : uint8_t { kYoung, kOld };

// A reference in the heap. Its colour is in the low bits, so one shift gives the address and nothing is mapped twice.
//
//    63        16       12      11     8 7     4 3     0
//   +------------+---+---------+--------+-------+-------+
//   |  address   |   | settled | stored |  old  | young |      each field's four bits take turns at being good
//   +------------+---+---------+--------+-------+-------+
//
// young    The object may be young. The address is right until a young relocation makes the next bit good.
// old      The same, for old relocations.
// stored   The program has written this slot since the last young marking began and made this bit good.
// settled  It has not.
//
// The program stores with the good bit of all three fields, as it does not look up where its objects live. Healing
// does, and leaves only `young` or only `old`: so pointers between old objects stay good through young cycles.
//
// Barriers test for bad bits. A new object's fields, being zero, have none.
struct ColouredPointer {
  static constexpr int kColourBits = 16;
  static constexpr uint64_t kYoung = 0xf, kOld = 0xf0, kStored = 0xf00, kSettled = 0x1000;

  static ColouredPointer to(const Object* object, uint64_t colour) {
    return {reinterpret_cast<uintptr_t>(object) << kColourBits | colour};
  }
  Object* address() const { return std::bit_cast<Object*>(bits >> kColourBits); }  // Stale, if the colour is bad.
  bool has(uint64_t colour_bits) const { return (bits & colour_bits) != 0; }
  bool operator==(const ColouredPointer&) const = default;

  uint64_t bits;
};

// None of these is a barrier.
struct ColouredSlot {
  ColouredPointer get() { return {std::atomic_ref(bits).load()}; }
  void set(ColouredPointer value) { std::atomic_ref(bits).store(value.bits, std::memory_order_release); }
  ColouredPointer exchange(ColouredPointer value) { return {std::atomic_ref(bits).exchange(value.bits)}; }
  bool replace(ColouredPointer expected, ColouredPointer value) {
    return std::atomic_ref(bits).compare_exchange_strong(expected.bits, value.bits);
  }

  uint64_t bits;
};

static_assert(sizeof(ColouredSlot) == 8);

inline ColouredSlot* coloured(AnySlot* slot) { return reinterpret_cast<ColouredSlot*>(slot); }

// Which bits are good. They change only in pauses.
class Colours {
 public:
  void flip_stored() { advance(ColouredPointer::kStored); }
  void flip(Generation generation) { advance(field_of(generation)); }

  bool is_good(uint64_t bit) const { return (bit & good_) != 0; }
  uint64_t after_flip(Generation generation) const { return next_ & field_of(generation); }
  // Whether it has a bit whose turn is about to come round again, which would make it look good.
  bool is_expiring(ColouredPointer pointer) const { return pointer.has(next_); }

  bool may_have_moved(ColouredPointer pointer, Generation generation) const {
    return pointer.has(field_of(generation) & ~good_);
  }
  bool is_newly_stored(ColouredPointer pointer) const { return pointer.has(ColouredPointer::kStored & good_); }

  uint64_t stored() const { return good_; }
  uint64_t settled(Generation target) const { return ColouredPointer::kSettled | (field_of(target) & good_); }

  void publish_to(BarrierState& barrier) const {
    barrier.bad_for_load = (ColouredPointer::kYoung | ColouredPointer::kOld) & ~good_;
    barrier.bad_for_store = (ColouredPointer::kStored | ColouredPointer::kSettled) & ~good_;
    barrier.store_colour = good_;
  }

 private:
  static uint64_t field_of(Generation generation) {
    return generation == Generation::kYoung ? ColouredPointer::kYoung : ColouredPointer::kOld;
  }

  void advance(uint64_t field) {
    const uint64_t bit = next_ & field;
    good_ = (good_ & ~field) | bit;
    next_ = (next_ & ~field) | ((bit << 1 | bit >> 3) & field);
  }

  uint64_t good_ = 0x111, next_ = 0x222;
};

}  // namespace tenure::gc::z
