#pragma once

#include "interp/interpreter.h"
#include "interp/method_body.h"
#include "interp/ops/cursor.h"
#include "runtime/jdk/invoke/linkage.h"

// A call's arguments lie in the registers from b up, where the callee's frame will begin. Its result goes to a.
// Whatever is out of the ordinary goes to slow::call, which can make any call.
namespace tenure::interp::ops {

// One comparison both checks for stack overflow and polls, so that recursion cannot keep a collector waiting.
TENURE_INLINE Flow enter(Cursor& at, Instruction* entry) {
  *at.returns++ = at.pc;
  at.frame += at.pc->b;
  const Flow entered = at.jump(entry);
  if (reinterpret_cast<uintptr_t>(at.frame) >= at.thread.poll_limit()) [[unlikely]]
    return Cursor::divert(slow::at_entry);
  return entered;
}

TENURE_INLINE Flow enter(Cursor& at, const Method* callee) {
  Instruction* entry = callee != nullptr ? Interpreter::entry_if_translated(*callee) : nullptr;
  if (entry == nullptr) [[unlikely]]
    return Cursor::divert(slow::call);
  return enter(at, entry);
}

// Returns b. A void method returns anything, to a register that its caller does not read.
struct Return {
  TENURE_INLINE static Flow leave(Cursor& at, Value result) {
    Instruction* call = *--at.returns;
    at.frame -= call->b;
    at.frame[call->a] = result;
    return at.jump(call + 1);
  }
  TENURE_INLINE static Flow run(Cursor& at) { return leave(at, at.frame[at.pc->b]); }
};

using Exit = Always<slow::stop>;

// `method`, which has been translated. It is static, or its receiver is known not to be null.
struct Call {
  TENURE_INLINE static Flow run(Cursor& at) { return enter(at, Interpreter::entry_if_translated(*at.pc->method)); }
};

struct CallChecked {
  TENURE_INLINE static Flow run(Cursor& at) {
    if (at.b<Object*>() == nullptr) [[unlikely]]
      return Cursor::divert(slow::null_pointer);
    return Call::run(at);
  }
};

// A Call that first tries the method's shortcut in C++, which needs no frame.
struct CallLeaf {
  TENURE_INLINE static Flow run(Cursor& at) {
    if (!at.pc->method->leaf(at.thread, at.frame + at.pc->b)) [[unlikely]]
      return Call::run(at);
    return at.give(at.b<uint64_t>());
  }
};

// The same shortcut at the entry of `method`, for callers that did not know whom they were calling.
struct TryLeaf {
  TENURE_INLINE static Flow run(Cursor& at) {
    return at.pc->method->leaf(at.thread, at.frame) ? Return::leave(at, at.frame[0]) : at.next();
  }
};

// `imm` is the index in the vtable.
struct CallVirtual {
  TENURE_INLINE static Flow run(Cursor& at) {
    const auto* receiver = at.b<Object*>();
    if (receiver == nullptr) [[unlikely]]
      return Cursor::divert(slow::null_pointer);
    return enter(at, Class::of(receiver).select_virtual(at.pc->imm));
  }
};

// `method` is the interface's. When the call names a subinterface of its owner, `imm` is that one's shape.
struct CallInterface {
  TENURE_INLINE static Flow run(Cursor& at) {
    const auto* receiver = at.b<Object*>();
    if (receiver == nullptr) [[unlikely]]
      return Cursor::divert(slow::null_pointer);
    const Class& cls = Class::of(receiver);
    if (at.pc->imm != 0 && !cls.implements(Class::of_shape(at.pc->imm))) [[unlikely]]
      return Cursor::divert(slow::call);
    return enter(at, cls.select_interface(*at.pc->method));
  }
};

// A virtual or interface call that notes its receivers for the next translation.
struct CallProfiled {
  TENURE_INLINE static Flow run(Cursor& at) {
    const auto* receiver = at.b<Object*>();
    if (receiver == nullptr) [[unlikely]]
      return Cursor::divert(slow::null_pointer);
    const Site& site = at.pc->site();
    site.scope->body->receivers(site.bytecode_index).record(receiver->header().shape());
    if (at.pc->method->owner->is_interface()) return CallInterface::run(at);
    const Class& cls = Class::of(receiver);
    return enter(at, cls.select_virtual(at.pc->method->table_index));
  }
};

// MethodHandle.invokeBasic.
struct CallHandle {
  TENURE_INLINE static Flow run(Cursor& at) {
    if (at.b<Object*>() == nullptr) [[unlikely]]
      return Cursor::divert(slow::null_pointer);
    return enter(at, &runtime::jdk::handle_target(at.b<Object*>()));
  }
};

// MethodHandle.linkTo*, of the MemberName in c. `imm` is 1 when the receiver selects the method.
struct CallMember {
  TENURE_INLINE static Flow run(Cursor& at) {
    const Method& member = runtime::jdk::member_target(at.c<Object*>());
    if (member.is_static() && !member.owner->is_initialized()) [[unlikely]]
      return Cursor::divert(slow::call);
    if (!member.is_static() && at.b<Object*>() == nullptr) [[unlikely]]
      return Cursor::divert(slow::null_pointer);
    if (at.pc->imm == 0 || member.table_index == Method::kNoIndex) return enter(at, &member);
    const Class& cls = Class::of(at.b<Object*>());
    return enter(at,
                 member.owner->is_interface() ? cls.select_interface(member) : cls.select_virtual(member.table_index));
  }
};

// Guards protect a direct call or an inlined body, and go to `target` when it is the wrong one for the receiver in b.
struct GuardShape {
  TENURE_INLINE static Flow run(Cursor& at) {
    const auto* receiver = at.b<Object*>();
    if (receiver == nullptr || receiver->header().shape() != static_cast<gc::ShapeIndex>(at.pc->imm)) [[unlikely]] {
      return at.jump(at.pc->target);
    }
    return at.next();
  }
};

// For a method that no class overrides so far. The Count at `target` has room to name it.
struct GuardNotOverridden {
  TENURE_INLINE static Flow run(Cursor& at) {
    Instruction* plain = at.pc->target;
    if (at.b<Object*>() == nullptr || plain->method->overridden.load(std::memory_order_relaxed)) [[unlikely]] {
      return at.jump(plain);
    }
    return at.next();
  }
};

}  // namespace tenure::interp::ops
