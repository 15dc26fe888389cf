#include "gc/z/allocator.h"

#include <algorithm>
#include <cstring>

#include "gc/parts/buffer_sizing.h"

namespace tenure::gc::z {
namespace {

constexpr std::string_view kAllocationStall = "Allocation Stall";

}  // namespace

Allocator::Allocator(Heap& heap, RegionTable& regions, Schedule& schedule, Pacer& pacer)
    : heap_(heap), regions_(regions), schedule_(schedule), pacer_(pacer) {
  regions_.on_free([this] {
    if (line_joined_ != line_left_) schedule_.announce_progress();
  });
}

Object* Allocator::allocate(Mutator& self, size_t bytes, bool refill) {
  if (bytes > regions_.max_capacity()) return nullptr;
  Order order{self, bytes, refill ? buffer_bytes_for(self.buffer(), bytes) : 0};
  pacer_.pace(self, std::max(bytes, order.buffer_bytes));
  Object* object = try_allocate(order);
  return object != nullptr ? object : stall(order);
}

size_t Allocator::buffer_bytes_for(const AllocationBuffer& buffer, size_t bytes) const {
  constexpr size_t kBuffersPerRegion = 4;
  if (regions_.size_class_for(bytes) != SizeClass::kSmall) return 0;
  const size_t wanted = next_buffer_size(buffer, bytes, regions_.max_capacity(), heap_.safepoints().mutator_count());
  return std::min(wanted, regions_.small_bytes() / kBuffersPerRegion);
}

Object* Allocator::try_allocate(const Order& order) {
  const SizeClass size_class = regions_.size_class_for(order.bytes);
  if (size_class == SizeClass::kLarge) return try_allocate_large(order);

  AllocationBuffer& buffer = order.self.buffer();
  const std::span<std::byte> memory = eden_[static_cast<size_t>(size_class)].allocate(
      order.bytes, std::max(order.bytes, order.buffer_bytes), [&] { return take_region(order, size_class); });
  if (memory.empty()) return nullptr;
  if (order.buffer_bytes != 0) {
    buffer.reset(memory.data(), memory.data() + memory.size());
    return buffer.zero_more_and_allocate(order.bytes);
  }
  std::memset(memory.data(), 0, order.bytes);
  buffer.count_outside_allocation(order.bytes);
  return Object::at_address(memory.data());
}

// Zeroing may take long, so pauses do not wait for it. The region is not born until it is over.
Object* Allocator::try_allocate_large(const Order& order) {
  Region* region = take_region(order, SizeClass::kLarge);
  if (region == nullptr) return nullptr;
  region->allocate(order.bytes, order.bytes);
  if (!region->is_untouched) {
    region->birth = UINT64_MAX;
    const SafeRegion safe(order.self);
    std::memset(region->begin, 0, order.bytes);
  }
  region->birth = regions_.epoch();
  order.self.buffer().count_outside_allocation(order.bytes);
  return Object::at_address(region->begin);
}

Region* Allocator::take_region(const Order& order, SizeClass size_class) {
  if (!order.is_first_in_line && line_joined_ != line_left_) return nullptr;
  Region* region = regions_.allocate(size_class, order.bytes, kEdenAge);
  if (region != nullptr) pacer_.note_allocation(region->size());
  return region;
}

Object* Allocator::stall(Order& order) {
  const Stopwatch stopwatch(false);
  const uint64_t place = line_joined_++;
  schedule_.await(order.self, [&] { return line_left_ == place; });
  order.is_first_in_line = true;
  Object* object = try_allocate(order);
  if (object == nullptr) object = collect_until_it_fits(order);
  ++line_left_;
  schedule_.announce_progress();
  heap_.reporter().emit(&Listener::on_stall, {order.self.name(), stopwatch.elapsed().real_nanos});
  return object;
}

// Takes the first memory that comes free, even from a cycle that was already running.
Object* Allocator::collect_until_it_fits(const Order& order) {
  for (const Effort effort : {Effort::kMinor, Effort::kComplete, Effort::kLastResort}) {
    const Schedule::Ticket ticket = schedule_.request(effort, kAllocationStall);
    Object* object = nullptr;
    schedule_.await(order.self, [&] {
      const bool cycle_is_over = schedule_.is_served(effort, ticket);
      object = try_allocate(order);
      return object != nullptr || cycle_is_over;
    });
    if (object == nullptr) continue;
    schedule_.withdraw(effort, kAllocationStall);
    return object;
  }
  return nullptr;
}

void Allocator::retire_buffer(Mutator& mutator) {
  AllocationBuffer& buffer = mutator.buffer();
  if (buffer.remaining() != 0) regions_.of(buffer.top())->give_back(buffer.top(), buffer.end());
  buffer.reset(nullptr, nullptr);
}

void Allocator::close_regions() {
  for (OpenRegion& region : eden_) region.close();
}

}  // namespace tenure::gc::z
