#include "gc/root_table.h"

#include <mutex>

#include "gc/heap.h"

namespace tenure::gc {

AnySlot* RootTable::add(Object* object) {
  const std::lock_guard lock(mutex_);
  if (free_.empty()) free_.push_back(&entries_.emplace_back());
  Entry& entry = *free_.back();
  free_.pop_back();
  heap_.access().initialize_root(entry.slot(), object);
  if (!entry.recent) recent_.push_back(&entry);
  entry.recent = true;
  return entry.slot();
}

void RootTable::remove(AnySlot* slot) {
  const std::lock_guard lock(mutex_);
  auto* entry = reinterpret_cast<Entry*>(slot);
  entry->bits = 0;
  free_.push_back(entry);
}

void RootTable::for_each(Scope scope, const std::function<void(AnySlot*)>& visit) {
  const std::lock_guard lock(mutex_);
  const auto visit_entry = [&](Entry& entry) {
    if (entry.bits != 0) visit(entry.slot());
  };
  if (scope == Scope::kAll) {
    for (Entry& entry : entries_) visit_entry(entry);
  } else {
    for (Entry* entry : recent_) visit_entry(*entry);
  }
}

void RootTable::keep_recent_if(const std::function<bool(AnySlot*)>& may_be_young) {
  const std::lock_guard lock(mutex_);
  std::erase_if(recent_, [&](Entry* entry) {
    entry->recent = entry->bits != 0 && may_be_young(entry->slot());
    return !entry->recent;
  });
}

void RootTable::clear(AnySlot* slot) {
  heap_.access().initialize_root(slot, nullptr);
  ++cleared_count_;
}

}  // namespace tenure::gc
