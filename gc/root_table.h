#pragma once

#include <functional>

#include "gc/barrier.h"
#include "gc/object.h"

namespace tenure::gc {

// References from outside the heap that outlive a call: class mirrors, constants, JNI global references, interned
// strings. A slot keeps its address, is written once, and is read through the barrier: load() in the strong table,
// load_weak() or peek_weak() in the weak one, where it reads null once its object has been freed.
class RootTable {
 public:
  // Both are for running Mutators, are thread-safe, and never collect.
  AnySlot* add(Object* object);
  void remove(AnySlot* slot);

  // How many slots collections have cleared so far. An owner of weak slots prunes when this has grown enough.
  size_t cleared_count() const;
};

}  // namespace tenure::gc
