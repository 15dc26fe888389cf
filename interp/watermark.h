#pragma once

#include <array>

#include "interp/frames.h"
#include "platform/sync.h"

namespace tenure::interp {

// Lets a collector visit a stack while its thread runs (JEP 376). The newest frames are visited first, and the thread
// runs in those. It must not return into one that has not been visited, so the call that would take it there is swapped
// for a pretended one:
//
//   returns:    | exit | main's call to f | barrier | g's call to h |
//                 main and f: not yet       |         g and h: visited
//                                           f's call to g
//
// A return goes on at the instruction after the call. After the barrier, that is one which visits a few more frames,
// moves the barrier down, and then makes the real return. Other returns pay nothing.
class Watermark {
 public:
  Watermark();

  void start(FrameCursor frames, gc::RootVisitor& visitor);  // While the thread cannot run.
  void finish();                                             // By any thread.

  void before_leaving(const Position& top) {  // By the thread itself.
    if (top.returns[-1] == barrier_.data()) lower();
  }

 private:
  void lower();
  void move_barrier();
  void visit_some_frames();

  // Only the thread itself moves the barrier once it runs, since it reads `returns` without the lock.
  std::array<Instruction, 2> barrier_;
  Instruction** barrier_place_ = nullptr;

  platform::Mutex mutex_;  // Guards what follows, and the frames that have not been visited.
  gc::RootVisitor* visitor_ = nullptr;
  FrameCursor unvisited_;
  Instruction** boundary_ = nullptr;  // Where the oldest visited frame's return is.
};

}  // namespace tenure::interp
