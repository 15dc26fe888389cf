#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gc/barrier.h"
#include "gc/mutator.h"
#include "runtime/engine.h"
#include "runtime/handle.h"
#include "runtime/handle_stack.h"
#include "runtime/lock_stack.h"

namespace tenure::runtime {

struct Doorbell;

// Thrown in C++ while a Java exception passes through the VM's own code. The throwable is the thread's pending one.
struct JavaException {};

// What java.lang.management reports about a thread's waits. Others read it with the world stopped.
struct WaitRecord {
  struct Total {
    int64_t count = 0, nanos = 0;
    int64_t since = 0;  // When the current one began, if it is being timed.
  };
  Total blocked, waited;
  Handle monitor;  // The object that it is waiting to lock, or waiting on.
};

// A thread that can run Java code. It lives on its own OS thread's stack, and is attached to the heap while it exists.
class JavaThread final : public gc::Mutator {
 public:
  JavaThread(std::string name, size_t stack_bytes);  // Throws std::system_error without the memory.
  ~JavaThread() override;

  static JavaThread& current() { return static_cast<JavaThread&>(*gc::Mutator::current()); }

  Object* object() const { return object_; }  // Its java.lang.Thread.
  Object* shared_object() const;              // The same for other threads, which may not read this one's roots.
  void set_object(Object* object);
  JavaStack& stack() const { return *stack_; }

  // A handle that lasts until the innermost HandleScope ends. Every native method runs inside one.
  Handle keep(Object* object) { return handles_.push(object); }
  HandleStack& handles() { return handles_; }
  LockStack& locks() { return locks_; }
  Doorbell& doorbell() const { return doorbell_; }

  Object* pending_exception() const { return pending_exception_; }
  void set_pending_exception(Object* throwable) { pending_exception_ = throwable; }
  Object* take_pending_exception() { return std::exchange(pending_exception_, nullptr); }

  uint32_t next_identity_hash();  // Never 0.

  void* jni_data = nullptr;  // The JNI layer's, which frees it in jdk::release_jni().
  WaitRecord waits;
  std::vector<uint64_t> backtrace_buffer;  // Reused, so that a throw needs no malloc.

  void visit_roots(gc::RootVisitor& visitor) override;
  std::string name() const override { return name_; }  // The one that it started with.

 private:
  void visit_newest_roots(gc::RootVisitor& visitor) override;
  void visit_remaining_roots() override { stack_->visit_remaining_roots(); }
  void visit_roots_outside_frames(gc::RootVisitor& visitor);

  Object* object_ = nullptr;
  Object* pending_exception_ = nullptr;
  std::unique_ptr<JavaStack> stack_;
  LockStack locks_;
  uint64_t hash_state_;
  gc::AnySlot* object_root_ = nullptr;
  Doorbell& doorbell_;
  std::string name_;
  HandleStack handles_;
};

class HandleScope {
 public:
  explicit HandleScope(JavaThread& thread) : handles_(thread.handles()), mark_(handles_.mark()) {}
  ~HandleScope() { handles_.release(mark_); }
  HandleScope(const HandleScope&) = delete;
  HandleScope& operator=(const HandleScope&) = delete;

 private:
  HandleStack& handles_;
  HandleStack::Mark mark_;
};

}  // namespace tenure::runtime
