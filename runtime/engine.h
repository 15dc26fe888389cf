#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "gc/mutator.h"
#include "runtime/member.h"

namespace tenure::runtime {

struct Frame {
  Method* method;
  uint32_t bytecode_index;  // 0 in a native method.
};

// One thread's Java frames. Another thread may look at them only while the owner is safe.
class JavaStack {
 public:
  virtual ~JavaStack() = default;

  // Runs exactly this method, whose class is initialised or being so, with no check of the arguments. They are copied
  // before anything can collect. A long or a double takes two slots. Throws JavaException.
  virtual Value call(Method& method, std::span<const Value> arguments) = 0;

  // Newest first, hidden and native frames included, until `visit` returns false.
  virtual void walk(const std::function<bool(Frame)>& visit) = 0;
  virtual void visit_roots(gc::RootVisitor& visitor) = 0;
  // The same, after telling `at_depth` each frame's place in walk(). An inlined method's roots count as its caller's.
  virtual void visit_roots_by_frame(gc::RootVisitor& visitor, const std::function<void(uint32_t)>& at_depth) = 0;
  // The same in two halves, as for gc::Mutator. The second may run beside the owner.
  virtual void visit_newest_roots(gc::RootVisitor& visitor) = 0;
  virtual void visit_remaining_roots() = 0;
};

// Whatever runs bytecode.
class Engine {
 public:
  virtual ~Engine() = default;
  // Called on the new thread itself, whose C++ stack it also guards. Throws std::system_error without the memory.
  virtual std::unique_ptr<JavaStack> make_stack(JavaThread& thread, size_t bytes) = 0;
};

}  // namespace tenure::runtime
