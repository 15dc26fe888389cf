#include "gc/shape.h"

#include <mutex>
#include <stdexcept>
#include <utility>

namespace tenure::gc {
namespace {

constexpr size_t kMaxShapes = size_t{1} << Header::kShapeBits;
constexpr int kFillerElementShift = 3;

Shape array_shape(Shape::Kind kind, int element_shift) {
  Shape shape;
  shape.kind = kind;
  shape.element_shift = static_cast<uint8_t>(element_shift);
  return shape;
}

}  // namespace

ShapeTable::ShapeTable(int reference_shift)
    : reference_shift_(reference_shift), shapes_(platform::VirtualMemory::zeroed(kMaxShapes * sizeof(Shape))) {
  add("(no shape)", Shape{});  // So that zeroed memory is not mistaken for an object.
  add_instance("(filler)", sizeof(Object), {});
  add_primitive_array("(filler)", kFillerElementShift);
}

ShapeIndex ShapeTable::add_instance(std::string name, uint32_t bytes, const std::vector<uint32_t>& reference_offsets,
                                    Strength strength) {
  Shape shape;
  shape.bytes = static_cast<uint32_t>(align_object(bytes));
  shape.strength = strength;
  if (std::ranges::all_of(reference_offsets, [](uint32_t offset) { return offset / Shape::kMapUnit < 64; })) {
    for (const uint32_t offset : reference_offsets) shape.slot_map |= uint64_t{1} << offset / Shape::kMapUnit;
  } else {
    const std::lock_guard lock(mutex_);
    shape.kind = Shape::Kind::kLargeInstance;
    shape.slot_offsets = &offset_lists_.emplace_back(reference_offsets);
  }
  return add(std::move(name), shape);
}

ShapeIndex ShapeTable::add_primitive_array(std::string name, int element_shift) {
  return add(std::move(name), array_shape(Shape::Kind::kPrimitiveArray, element_shift));
}

ShapeIndex ShapeTable::add_reference_array(std::string name) {
  return add(std::move(name), array_shape(Shape::Kind::kReferenceArray, reference_shift_));
}

ShapeIndex ShapeTable::add(std::string name, const Shape& shape) {
  const std::lock_guard lock(mutex_);
  if (count_ == kMaxShapes) throw std::length_error("too many classes: an object header has no index for " + name);
  names_.push_back(std::move(name));
  reinterpret_cast<Shape*>(shapes_.begin())[count_] = shape;
  return count_++;
}

std::string ShapeTable::name(ShapeIndex index) const {
  const std::lock_guard lock(mutex_);
  return names_.at(index);
}

void ShapeTable::fill(std::byte* begin, std::byte* end) {
  constexpr size_t kLargestFiller = size_t{1} << 32;
  while (begin < end) {
    const size_t bytes = std::min<size_t>(end - begin, kLargestFiller);
    auto* filler = reinterpret_cast<Array*>(begin);
    filler->set_header(Header::fresh(bytes == sizeof(Object) ? kFillerWord : kFillerArray));
    if (bytes > sizeof(Object))
      filler->set_length(static_cast<int32_t>((bytes - sizeof(Array)) >> kFillerElementShift));
    begin += bytes;
  }
}

}  // namespace tenure::gc
