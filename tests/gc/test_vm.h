#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "gc/collectors.h"

// The least VM that a collector can serve: a few shapes, and threads whose roots are a list.

namespace tenure::gc {

inline constexpr size_t kKB = 1024, kMB = 1024 * kKB;

Options heap_of(size_t bytes);       // Of a fixed size.
Options verifying(Options options);  // Before and after each collection.

struct EventRecorder : Listener {
  void on_pause_end(const PauseEnd& event) override { pauses.push_back(event); }
  void on_tenuring(const TenuringEvent& event) override { tenurings.push_back(event); }
  void on_failure(const FailureEvent& event) override { failures.push_back(event); }
  void on_exit(const ExitEvent& event) override { at_exit = event.heap; }

  std::vector<PauseEnd> pauses;
  std::vector<TenuringEvent> tenurings;
  std::vector<FailureEvent> failures;
  HeapSnapshot at_exit;
};

// An instance type. Its references come first and are adjacent, so they are indexed like an array's.
struct InstanceType {
  ShapeIndex shape;
  uint32_t references, bytes;
};

class TestVm {
 public:
  // Indexes of the fields of a Reference.
  static constexpr size_t kReferent = 0, kNext = 1, kDiscovered = 2;

  TestVm(const CollectorInfo& collector, const Options& options, Listener* another_listener = nullptr);
  ~TestVm() { heap->shut_down(); }

  InstanceType define(uint32_t references, uint32_t other_bytes, Strength strength = Strength::kStrong) const;
  AnySlot* slot(Object* holder, size_t index) const;
  Object* get(Object* holder, size_t index) const { return heap->access().load(slot(holder, index)); }
  void set(Object* holder, size_t index, Object* value) const { heap->access().store(slot(holder, index), value); }
  Object* referent(Object* reference) const { return heap->access().peek_weak(slot(reference, kReferent)); }

  EventRecorder events;
  std::unique_ptr<Heap> heap;
  ShapeIndex byte_array, object_array;
  InstanceType pair;  // Two references.
};

// Attached to the calling thread while it exists. Allocation gives null when the heap is full.
class TestThread final : public Mutator {
 public:
  explicit TestThread(TestVm& vm) : Mutator(*vm.heap), vm_(vm) { attach(); }
  ~TestThread() override { detach(); }

  Object*& root(Object* object = nullptr) { return roots_.emplace_back(object); }

  // `id` is kept as the identity hash, so that any object can be recognised after it has moved.
  Object* make(const InstanceType& type, uint32_t id = 0) { return allocate(type.shape, type.bytes, id); }
  Object* make_bytes(size_t length, uint32_t id = 0) { return make_array(vm_.byte_array, length, 0, id); }
  Object* make_objects(size_t length, uint32_t id = 0) {
    return make_array(vm_.object_array, length, heap().reference_shift(), id);
  }

  void collect() { heap().collect_explicitly(*this); }
  void make_garbage_until_a_pause();

  void visit_roots(RootVisitor& visitor) override {
    for (Object*& root : roots_) visitor.visit(root);
  }
  std::string name() const override { return "test"; }

 private:
  Object* allocate(ShapeIndex shape, size_t bytes, uint32_t id);
  Object* make_array(ShapeIndex shape, size_t length, int shift, uint32_t id);

  TestVm& vm_;
  std::deque<Object*> roots_;
};

inline uint32_t id_of(const Object* object) { return object == nullptr ? 0 : object->header().hash(); }

// A test that every registered collector must pass.
class EveryCollector : public testing::TestWithParam<size_t> {
 protected:
  static const CollectorInfo& collector() { return collectors()[GetParam()]; }
};

}  // namespace tenure::gc
