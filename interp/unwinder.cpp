#include "interp/unwinder.h"

#include "interp/method_body.h"
#include "runtime/monitor.h"
#include "runtime/resolution.h"

namespace tenure::interp {
namespace {

// Resolving a clause's class may run Java code, and may fail. Then the new exception replaces the old.
bool catches(JavaThread& thread, Class& owner, const CatchClause& clause, runtime::Handle exception) {
  if (clause.catch_type == 0) return true;
  try {
    const Class& type = runtime::resolve_class(thread, owner, clause.catch_type);
    return Class::of(exception.get()).is_subtype_of(type);
  } catch (const runtime::JavaException&) {
    *exception.root() = thread.take_pending_exception();
    return false;
  }
}

// Looks through the methods that share the top frame, innermost first, and unlocks those that it leaves.
bool catch_in_top_frame(Stack& stack, runtime::Handle exception) {
  Position& top = stack.top;
  const Site& site = top.pc->site();
  uint32_t index = site.bytecode_index;
  for (const Scope* scope = site.scope; scope != nullptr; index = scope->caller_index, scope = scope->caller) {
    const Method& method = scope->body->method();
    for (const CatchClause& clause : scope->catches) {
      if (clause.start <= index && index < clause.end && catches(stack.thread(), *method.owner, clause, exception)) {
        top.frame[scope->stack] = Value::of(exception.get());
        top = {clause.target, top.frame, top.returns};
        return true;
      }
    }
    if (method.is_synchronized()) runtime::exit_monitor(stack.thread(), top.frame[scope->lock].as<Object*>());
  }
  return false;
}

}  // namespace

void unwind(Stack& stack) {
  JavaThread& thread = stack.thread();
  const runtime::HandleScope scope(thread);
  const runtime::Handle exception = thread.keep(thread.take_pending_exception());
  // A handler that throws to itself is a loop with no Loop in it.
  if (thread.poll_requested()) thread.poll();
  for (; stack.top.is_java(); stack.pop_frame()) {
    if (catch_in_top_frame(stack, exception)) return;
  }
  thread.set_pending_exception(exception.get());
  stack.fail_call();
}

}  // namespace tenure::interp
