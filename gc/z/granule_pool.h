#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "platform/virtual_memory.h"

namespace tenure::gc::z {

// The heap's addresses and memory, in equal granules, each the size of a small region. Not thread-safe.
//
// Large objects never move, so a run of free granules must be there when one is wanted. There are many times more
// addresses than -Xmx allows memory: when the free memory is scattered, it goes back to the system and the same amount
// is taken again in one piece.
class GranulePool {
 public:
  struct Run {
    std::span<std::byte> memory;
    bool is_untouched;
  };

  GranulePool(size_t granule_bytes, size_t max_bytes);  // Throws std::runtime_error.

  std::span<std::byte> reserved() const { return reserved_; }
  size_t committed_bytes() const { return (taken_ + cached_.size()) * granule_bytes_; }

  void commit_first(size_t bytes);        // Before any is taken.
  std::optional<Run> take(size_t bytes);  // A whole number of granules.
  void give_back(std::span<std::byte> memory);

  // Gives the system one granule that has been free since `freed_by`, if there is one. Otherwise says when the one that
  // has waited longest was freed.
  struct Uncommitted {
    bool any;
    std::optional<int64_t> oldest_free_time;
  };
  Uncommitted uncommit_one(int64_t freed_by);

 private:
  std::optional<size_t> find_run(size_t count) const;
  void remove_free_run(size_t first, size_t count);
  void uncommit(size_t granule);
  std::byte* address_of(size_t granule) const { return reserved_.data() + granule * granule_bytes_; }

  const size_t granule_bytes_, max_granules_;
  platform::VirtualMemory memory_;
  std::span<std::byte> reserved_;
  size_t taken_ = 0;
  std::map<size_t, size_t> free_runs_;  // First granule to count.
  std::map<size_t, int64_t> cached_;    // Free granules that still have memory, and when each was freed.
};

}  // namespace tenure::gc::z
