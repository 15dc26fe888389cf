#pragma once

#include <memory>
#include <string>

#include "gc/mutator.h"
#include "runtime/engine.h"
#include "runtime/handle.h"

namespace tenure::runtime {

// Thrown in C++ while a Java exception passes through the VM's own code. The throwable is the thread's pending one.
struct JavaException {};

class JavaThread final : public gc::Mutator {
 public:
  static JavaThread& current() { return static_cast<JavaThread&>(*gc::Mutator::current()); }

  Object* object() const { return object_; }  // Its java.lang.Thread.
  JavaStack& stack() const { return *stack_; }

  // A handle that lasts until the innermost HandleScope ends. Every native method runs inside one.
  Handle keep(Object* object);

  Object* pending_exception() const { return pending_exception_; }
  void set_pending_exception(Object* throwable) { pending_exception_ = throwable; }
  Object* take_pending_exception();

  void* jni_data = nullptr;  // The JNI layer's, which frees it in jdk::release_jni().

  void visit_roots(gc::RootVisitor& visitor) override;
  std::string name() const override;

 private:
  Object* object_ = nullptr;
  Object* pending_exception_ = nullptr;
  std::unique_ptr<JavaStack> stack_;
};

class HandleScope {
 public:
  explicit HandleScope(JavaThread& thread);
  ~HandleScope();
  HandleScope(const HandleScope&) = delete;
  HandleScope& operator=(const HandleScope&) = delete;
};

}  // namespace tenure::runtime
