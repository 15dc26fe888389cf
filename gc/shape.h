#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gc/object.h"

namespace tenure::gc {

// How a java.lang.ref.Reference holds its referent. Every other object is kStrong.
enum class Strength : uint8_t { kStrong, kSoft, kWeak, kFinal, kPhantom };

// All that a collector knows about a class.
class ShapeTable {
 public:
  // Any thread may add a shape at any time. `name` is for messages, as Class.getName() spells it.
  // For a Reference, `reference_offsets` includes `referent` and `discovered`.
  ShapeIndex add_instance(std::string name, uint32_t bytes, const std::vector<uint32_t>& reference_offsets,
                          Strength strength = Strength::kStrong);
  ShapeIndex add_primitive_array(std::string name, int element_shift);
  ShapeIndex add_reference_array(std::string name);

  size_t size_of(const Object* object) const;
};

}  // namespace tenure::gc
