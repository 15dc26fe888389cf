#pragma once

#include <array>

#include "gc/mutator.h"
#include "runtime/handle.h"

namespace tenure::runtime {

// The roots that one thread's C++ code holds. It grows by linking chunks, so a slot never moves.
class HandleStack {
  struct Chunk {
    Object** begin() { return slots.data(); }
    Object** end() { return slots.data() + slots.size(); }

    std::array<Object*, 255> slots;
    Chunk* next = nullptr;  // Kept for reuse when the stack shrinks.
  };

 public:
  struct Mark {
    Chunk* chunk;
    Object** top;
  };

  HandleStack() = default;
  ~HandleStack();
  HandleStack(const HandleStack&) = delete;
  HandleStack& operator=(const HandleStack&) = delete;

  Handle push(Object* object) {
    if (now_.top == now_.chunk->end()) [[unlikely]]
      enter_next_chunk();
    *now_.top = object;
    return Handle(now_.top++);
  }
  Mark mark() const { return now_; }
  void release(Mark mark) { now_ = mark; }  // Ends every handle pushed since, and every later mark.

  void visit_roots(gc::RootVisitor& visitor);

 private:
  void enter_next_chunk();

  Chunk first_;
  Mark now_{&first_, first_.begin()};
};

}  // namespace tenure::runtime
