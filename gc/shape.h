#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "gc/object.h"
#include "platform/sync.h"
#include "platform/virtual_memory.h"

namespace tenure::gc {

// How a java.lang.ref.Reference holds its referent. Every other object is kStrong.
enum class Strength : uint8_t { kStrong, kSoft, kWeak, kFinal, kPhantom };

// The size of a class's objects and the places of their references, as 16 bytes of plain data: tracing an object takes
// one table look-up and no call.
struct Shape {
  enum class Kind : uint8_t { kInstance, kLargeInstance, kPrimitiveArray, kReferenceArray };
  static constexpr size_t kMapUnit = 4;

  bool is_array() const { return kind >= Kind::kPrimitiveArray; }
  size_t size_of(const Object* object) const {
    return is_array() ? Array::size_for(static_cast<const Array*>(object)->length(), element_shift) : bytes;
  }

  // Calls visit(Slot*) for each reference in the object, a referent included.
  template <class Slot, class Visit>
  [[gnu::always_inline]] void for_each_slot(Object* object, Visit visit) const {
    if (kind == Kind::kInstance) {
      for (uint64_t map = slot_map; map != 0; map &= map - 1)
        visit(&object->at<Slot>(std::countr_zero(map) * kMapUnit));
    } else if (kind == Kind::kReferenceArray) {
      Slot* slot = static_cast<Array*>(object)->elements<Slot>();
      for (Slot* end = slot + static_cast<Array*>(object)->length(); slot < end; ++slot) visit(slot);
    } else if (kind == Kind::kLargeInstance) {
      for (const uint32_t offset : *slot_offsets) visit(&object->at<Slot>(offset));
    }
  }

  // The same for the slots in [begin, end), without walking the rest of a long array.
  template <class Slot, class Visit>
  [[gnu::always_inline]] void for_each_slot_within(Object* object, Slot* begin, Slot* end, Visit visit) const {
    if (kind == Kind::kReferenceArray) {
      Slot* first = static_cast<Array*>(object)->elements<Slot>();
      end = std::min(end, first + static_cast<Array*>(object)->length());
      for (Slot* slot = std::max(begin, first); slot < end; ++slot) visit(slot);
    } else {
      for_each_slot<Slot>(object, [&](Slot* slot) {
        if (slot >= begin && slot < end) visit(slot);
      });
    }
  }

  union {
    uint64_t slot_map = 0;                      // kInstance: bit i is set if there is a reference at offset 4 * i.
    const std::vector<uint32_t>* slot_offsets;  // kLargeInstance: some reference lies beyond the map's reach.
  };
  uint32_t bytes = 0;  // Of an instance.
  Kind kind = Kind::kInstance;
  uint8_t element_shift = 0;
  Strength strength = Strength::kStrong;
};

static_assert(sizeof(Shape) == 16);

// All that a collector knows about a class.
class ShapeTable {
 public:
  explicit ShapeTable(int reference_shift);

  // Any thread may add a shape at any time. `name` is for messages, as Class.getName() spells it.
  // For a Reference, `reference_offsets` includes `referent` and `discovered`.
  // All throw std::length_error when the header has no index left. The first few indexes are the table's own.
  ShapeIndex add_instance(std::string name, uint32_t bytes, const std::vector<uint32_t>& reference_offsets,
                          Strength strength = Strength::kStrong);
  ShapeIndex add_primitive_array(std::string name, int element_shift);
  ShapeIndex add_reference_array(std::string name);

  size_t size_of(const Object* object) const { return of(object).size_of(object); }
  const Shape& of(const Object* object) const { return data()[object->header().shape()]; }
  const Shape* data() const { return reinterpret_cast<const Shape*>(shapes_.begin()); }  // Never moves.
  bool is_valid(ShapeIndex index) const { return index != kNoShape && index < count_; }
  std::string name(ShapeIndex index) const;

  // Disguises unused memory as dead objects, so that a space can still be walked from one object to the next.
  static void fill(std::byte* begin, std::byte* end);

 private:
  static constexpr ShapeIndex kNoShape = 0, kFillerWord = 1, kFillerArray = 2;

  ShapeIndex add(std::string name, const Shape& shape);

  const int reference_shift_;
  platform::VirtualMemory shapes_;
  std::atomic<ShapeIndex> count_{0};

  mutable platform::Mutex mutex_;  // Guards what follows.
  std::deque<std::string> names_;
  std::deque<std::vector<uint32_t>> offset_lists_;
};

}  // namespace tenure::gc
