#include "gc/z/granule_pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "platform/clock.h"

namespace tenure::gc::z {
namespace {

constexpr size_t kLargestZHeap = size_t{16} << 40;
constexpr size_t kAddressesPerByte = 16, kMostAddresses = 2 * kLargestZHeap;
constexpr size_t kSmallestHeapForHugePages = size_t{64} << 20;

}  // namespace

GranulePool::GranulePool(size_t granule_bytes, size_t max_bytes)
    : granule_bytes_(granule_bytes), max_granules_(max_bytes / granule_bytes) {
  if (max_bytes > kLargestZHeap) throw std::runtime_error("ZGC's heap can be at most 16T: choose a smaller -Xmx");
  size_t addresses = std::min(max_bytes * kAddressesPerByte, kMostAddresses);
  while (!(memory_ = platform::VirtualMemory::reserve(addresses + platform::kHugePageBytes)) ||
         !platform::commit(memory_.begin(), memory_.end())) {
    addresses /= 2;
    if (addresses < max_bytes) {
      throw std::runtime_error(fmt::format("cannot reserve {}M for the heap: choose a smaller -Xmx", max_bytes >> 20));
    }
  }
  const size_t misalignment = -reinterpret_cast<uintptr_t>(memory_.begin()) % platform::kHugePageBytes;
  reserved_ = {memory_.begin() + misalignment, addresses / granule_bytes * granule_bytes};
  if (max_bytes >= kSmallestHeapForHugePages) platform::prefer_huge_pages(memory_.begin(), memory_.end());
  free_runs_[0] = addresses / granule_bytes;
}

void GranulePool::commit_first(size_t bytes) {
  platform::pre_touch(address_of(0), address_of(0) + bytes);
  for (size_t granule = 0; granule < bytes / granule_bytes_; ++granule) cached_[granule] = platform::monotonic_nanos();
}

std::optional<GranulePool::Run> GranulePool::take(size_t bytes) {
  const size_t count = bytes / granule_bytes_;
  const std::optional<size_t> first = taken_ + count <= max_granules_ ? find_run(count) : std::nullopt;
  if (!first) return std::nullopt;
  remove_free_run(*first, count);
  const size_t cached_before = cached_.size();
  cached_.erase(cached_.lower_bound(*first), cached_.lower_bound(*first + count));
  const bool is_untouched = cached_.size() == cached_before;
  taken_ += count;
  while (taken_ + cached_.size() > max_granules_) uncommit(cached_.rbegin()->first);
  return Run{{address_of(*first), bytes}, is_untouched};
}

// The lowest that fits, so that high addresses stay in one piece and their memory goes unused.
std::optional<size_t> GranulePool::find_run(size_t count) const {
  if (count == 1 && !cached_.empty()) return cached_.begin()->first;
  const auto run = std::ranges::find_if(free_runs_, [&](const auto& free) { return free.second >= count; });
  return run != free_runs_.end() ? std::optional(run->first) : std::nullopt;
}

void GranulePool::remove_free_run(size_t first, size_t count) {
  const auto run = std::prev(free_runs_.upper_bound(first));
  const size_t end = run->first + run->second;
  run->second = first - run->first;
  if (run->second == 0) free_runs_.erase(run);
  if (first + count < end) free_runs_[first + count] = end - first - count;
}

void GranulePool::give_back(std::span<std::byte> memory) {
  const size_t first = (memory.data() - reserved_.data()) / granule_bytes_, count = memory.size() / granule_bytes_;
  const int64_t now = platform::monotonic_nanos();
  for (size_t granule = first; granule < first + count; ++granule) cached_[granule] = now;
  taken_ -= count;

  const auto join_with_next = [this](auto run) {
    const auto next = std::next(run);
    if (next == free_runs_.end() || next->first != run->first + run->second) return;
    run->second += next->second;
    free_runs_.erase(next);
  };
  const auto run = free_runs_.emplace(first, count).first;
  join_with_next(run);
  if (run != free_runs_.begin()) join_with_next(std::prev(run));
}

GranulePool::Uncommitted GranulePool::uncommit_one(int64_t freed_by) {
  std::optional<int64_t> oldest;
  for (auto cached = cached_.rbegin(); cached != cached_.rend(); ++cached) {
    if (cached->second <= freed_by) {
      uncommit(cached->first);
      return {true, std::nullopt};
    }
    oldest = std::min(oldest.value_or(INT64_MAX), cached->second);
  }
  return {false, oldest};
}

void GranulePool::uncommit(size_t granule) {
  platform::discard(address_of(granule), address_of(granule + 1));
  cached_.erase(granule);
}

}  // namespace tenure::gc::z
