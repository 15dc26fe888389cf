#pragma once

#include <span>
#include <vector>

#include "runtime/value.h"

namespace tenure::runtime {

// The monitors that one thread has entered, oldest first. An object's header says only that it is locked; this says by
// whom, and how many times.
class LockStack {
 public:
  struct Entry {
    Object* object = nullptr;
    bool nested = false;  // An older entry holds the same object.
  };

  LockStack() = default;
  LockStack(const LockStack&) = delete;
  LockStack& operator=(const LockStack&) = delete;

  bool is_full() const { return top_ == last_; }
  void grow();

  const Entry& top() const { return *top_; }  // Its object is null when the stack is empty.
  void push(Object* object, bool nested) { *++top_ = {object, nested}; }
  void pop() { --top_; }

  Entry* find(const Object* object);  // The newest entry for it, or null.
  void remove(Entry* entry);          // Bytecode and JNI may unlock in any order.
  std::span<Entry> entries() { return {storage_.data() + 1, top_ + 1}; }

 private:
  std::vector<Entry> storage_ = std::vector<Entry>(16);  // The first stays empty, so that top() needs no test.
  Entry* top_ = &storage_.front();
  Entry* last_ = &storage_.back();
};

}  // namespace tenure::runtime
