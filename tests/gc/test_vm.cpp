#include "tests/gc/test_vm.h"

#include <fmt/core.h>

namespace tenure::gc {

INSTANTIATE_TEST_SUITE_P(Gc, EveryCollector, testing::Range(size_t{0}, collectors().size()),
                         [](const auto& test) { return std::string(collectors()[test.param].name); });

Options heap_of(size_t bytes) {
  Options options;
  options.initial_heap_size = options.max_heap_size = bytes;
  return options;
}

Options verifying(Options options) {
  options.verify_before_gc = options.verify_after_gc = true;
  return options;
}

TestVm::TestVm(const CollectorInfo& collector, const Options& options, Listener* another_listener)
    : heap(collector.create(options)),
      byte_array(heap->shapes().add_primitive_array("[B", 0)),
      object_array(heap->shapes().add_reference_array("[Ljava.lang.Object;")),
      pair(define(2, 0)) {
  const auto offset = [&](size_t index) {
    return static_cast<uint32_t>(Object::kFieldsOffset + (index << heap->reference_shift()));
  };
  heap->set_reference_layout({offset(kReferent), offset(kNext), offset(kDiscovered), offset(4)});
  heap->add_listener(events);
  if (another_listener != nullptr) heap->add_listener(*another_listener);
  heap->start();
}

InstanceType TestVm::define(uint32_t references, uint32_t other_bytes, Strength strength) const {
  std::vector<uint32_t> offsets;
  uint32_t bytes = Object::kFieldsOffset;
  for (; offsets.size() < references; bytes += 1 << heap->reference_shift()) offsets.push_back(bytes);
  bytes = align_object(bytes + other_bytes);
  return {heap->shapes().add_instance(fmt::format("Node{}", references), bytes, offsets, strength), references, bytes};
}

AnySlot* TestVm::slot(Object* holder, size_t index) const {
  const size_t first = holder->header().shape() == object_array ? Array::kElementsOffset : Object::kFieldsOffset;
  return slot_at(holder, first + (index << heap->reference_shift()));
}

Object* TestThread::allocate(ShapeIndex shape, size_t bytes, uint32_t id) {
  if (poll_requested()) poll();
  Object* object = allocate_from_buffer(bytes);
  if (object == nullptr) object = heap().allocate(*this, bytes);
  if (object != nullptr) object->set_header(Header::fresh(shape).with_hash(id));
  return object;
}

Object* TestThread::make_array(ShapeIndex shape, size_t length, int shift, uint32_t id) {
  Object* array = allocate(shape, Array::size_for(length, shift), id);
  if (array != nullptr) static_cast<Array*>(array)->set_length(static_cast<int32_t>(length));
  return array;
}

void TestThread::make_garbage_until_a_pause() {
  for (const size_t before = vm_.events.pauses.size(); vm_.events.pauses.size() == before;) make_bytes(200);
}

}  // namespace tenure::gc
