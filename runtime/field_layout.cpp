#include "runtime/field_layout.h"

#include <algorithm>
#include <array>

#include "runtime/vm.h"

namespace tenure::runtime {

int size_shift(BasicType type) {
  switch (type) {
    case BasicType::kReference: return vm.heap->reference_shift();
    case BasicType::kLong:
    case BasicType::kDouble: return 3;
    case BasicType::kInt:
    case BasicType::kFloat: return 2;
    case BasicType::kChar:
    case BasicType::kShort: return 1;
    default: return 0;
  }
}

uint32_t lay_out_fields(std::span<Field> fields, FieldKind kind, uint32_t start, std::vector<uint32_t>& references) {
  // In order of preference. Each group hands out its fields in the order of their declaration.
  struct Group {
    bool is_reference;
    int shift;
    size_t next = 0;
  };
  std::array<Group, 5> groups{
      {{true, size_shift(BasicType::kReference)}, {false, 3}, {false, 2}, {false, 1}, {false, 0}}};

  const auto is_wanted = [&](const Field& field) { return field.is_static() == (kind == FieldKind::kStatic); };
  const auto has_next = [&](Group& group) {
    for (; group.next < fields.size(); ++group.next) {
      const Field& field = fields[group.next];
      if (is_wanted(field) && (field.type() == BasicType::kReference) == group.is_reference &&
          size_shift(field.type()) == group.shift) {
        return true;
      }
    }
    return false;
  };

  uint32_t offset = start;
  for (auto unplaced = std::count_if(fields.begin(), fields.end(), is_wanted); unplaced > 0;) {
    const auto fits = [&](Group& group) { return offset % (1U << group.shift) == 0 && has_next(group); };
    const auto group = std::find_if(groups.begin(), groups.end(), fits);
    if (group == groups.end()) {
      ++offset;
      continue;
    }
    fields[group->next++].offset = offset;
    if (group->is_reference) references.push_back(offset);
    offset += 1U << group->shift;
    --unplaced;
  }
  return offset;
}

}  // namespace tenure::runtime
