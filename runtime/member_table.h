#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace tenure::runtime {

// The fields or the methods that one class declares, with an open-addressed index by name.
template <class T>
class MemberTable {
 public:
  // `describe(member, position)` fills in each one.
  template <class Describe>
  void fill(size_t count, Describe describe) {
    if (count == 0) return;
    members_ = {new T[count], count};
    index_.resize(std::bit_ceil(2 * count));
    for (size_t position = 0; position < count; ++position) {
      describe(members_[position], position);
      size_t bucket = first_bucket(members_[position].name);
      while (index_[bucket] != kEmpty) bucket = next_bucket(bucket);
      index_[bucket] = static_cast<uint16_t>(position + 1);
    }
  }

  std::span<T> all() const { return members_; }

  // An empty descriptor matches the first of that name.
  T* find(std::string_view name, std::string_view descriptor) const {
    if (index_.empty()) return nullptr;
    for (size_t bucket = first_bucket(name); index_[bucket] != kEmpty; bucket = next_bucket(bucket)) {
      T& member = members_[index_[bucket] - 1];
      if (member.name == name && (descriptor.empty() || member.descriptor == descriptor)) return &member;
    }
    return nullptr;
  }

 private:
  static constexpr uint16_t kEmpty = 0;

  size_t first_bucket(std::string_view name) const { return std::hash<std::string_view>()(name) & (index_.size() - 1); }
  size_t next_bucket(size_t bucket) const { return (bucket + 1) & (index_.size() - 1); }

  std::span<T> members_;         // Never freed, like their class.
  std::vector<uint16_t> index_;  // Positions, counted from 1.
};

}  // namespace tenure::runtime
