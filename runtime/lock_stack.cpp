#include "runtime/lock_stack.h"

#include <algorithm>

namespace tenure::runtime {

void LockStack::grow() {
  const size_t used = entries().size();
  storage_.resize(2 * storage_.size());
  top_ = &storage_[used];
  last_ = &storage_.back();
}

LockStack::Entry* LockStack::find(const Object* object) {
  for (Entry* entry = top_; entry != storage_.data(); --entry) {
    if (entry->object == object) return entry;
  }
  return nullptr;
}

void LockStack::remove(Entry* entry) {
  std::copy(entry + 1, top_ + 1, entry);
  pop();
}

}  // namespace tenure::runtime
