#include "runtime/handle_stack.h"

#include <utility>

namespace tenure::runtime {

HandleStack::~HandleStack() {
  for (Chunk* chunk = first_.next; chunk != nullptr;) delete std::exchange(chunk, chunk->next);
}

void HandleStack::enter_next_chunk() {
  Chunk*& next = now_.chunk->next;
  if (next == nullptr) next = new Chunk;
  now_ = {next, next->begin()};
}

void HandleStack::visit_roots(gc::RootVisitor& visitor) {
  for (Chunk* full = &first_; full != now_.chunk; full = full->next) {
    for (Object*& root : full->slots) visitor.visit(root);
  }
  for (Object** root = now_.chunk->begin(); root != now_.top; ++root) visitor.visit(*root);
}

}  // namespace tenure::runtime
