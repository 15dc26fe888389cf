#include "interp/watermark.h"

#include <mutex>

#include "interp/dispatch.h"
#include "platform/thread.h"

namespace tenure::interp {
namespace {

// The barrier's own operands are zero, so the return has left the frame where it was, with the result in register 0.
void return_past_watermark(Instruction* /*pc*/, Value* frame, Instruction** returns, JavaThread& thread, double last) {
  Stack& stack = Stack::of(thread);
  stack.top = {nullptr, frame, returns + 1};
  stack.pop_frame();
  stack.top.frame[stack.top.pc->a] = frame[0];
  TENURE_TAIL_CALL dispatch(stack.top.pc + 1, stack.top.frame, stack.top.returns, thread, last);
}

}  // namespace

Watermark::Watermark() {
  barrier_[0].op = Op::kExit;
  barrier_[1].handler = return_past_watermark;
}

void Watermark::start(FrameCursor frames, gc::RootVisitor& visitor) {
  const std::lock_guard lock(mutex_);
  visitor_ = &visitor;
  unvisited_ = frames;
  move_barrier();
}

void Watermark::lower() {
  const std::lock_guard lock(mutex_);
  move_barrier();
}

void Watermark::finish() {
  while (true) {
    const std::lock_guard lock(mutex_);
    if (unvisited_.at_end()) return;
    visit_some_frames();
  }
}

void Watermark::move_barrier() {
  if (barrier_place_ != nullptr) *barrier_place_ = barrier_[0].target;
  visit_some_frames();
  barrier_place_ = unvisited_.at_end() ? nullptr : boundary_;
  if (barrier_place_ == nullptr) return;
  barrier_[0].target = *barrier_place_;
  *barrier_place_ = barrier_.data();
}

void Watermark::visit_some_frames() {
  constexpr int kFramesAtOnce = 8, kNanosPerFrame = 25;
  for (int i = 0; i < kFramesAtOnce && !unvisited_.at_end(); ++i, unvisited_.advance()) {
    unvisited_.position().visit_roots(*visitor_);
    boundary_ = unvisited_.position().returns - 1;
    platform::count_work(kNanosPerFrame);
  }
}

}  // namespace tenure::interp
