#pragma once

#include "gc/heap.h"
#include "gc/narrow_slot.h"
#include "gc/parts/work_costs.h"

namespace tenure::gc {

inline NarrowSlot* narrow(AnySlot* slot) { return reinterpret_cast<NarrowSlot*>(slot); }

// Replaces each object in a table with update(object).
template <class Update>
void update_table(RootTable& table, RootTable::Scope scope, const Update& update) {
  size_t slots = 0;
  table.for_each(scope, [&](AnySlot* slot) {
    narrow(slot)->set(update(narrow(slot)->get()));
    ++slots;
  });
  count_work(cost::kVisitRoot, slots);
}

// The same for all strong roots, with the world stopped. Null roots are skipped.
template <class Update>
void update_strong_roots(Heap& heap, RootTable::Scope scope, const Update& update) {
  struct Visitor : RootVisitor {
    explicit Visitor(const Update& function) : function(function) {}
    void visit(Object*& root) override {
      if (root != nullptr) root = function(root);
    }
    const Update& function;
  } visitor(update);
  heap.visit_direct_roots(visitor);
  update_table(heap.strong_roots(), scope, update);
}

}  // namespace tenure::gc
