#include <fmt/core.h>

#include <bit>
#include <vector>

#include "runtime/backtrace.h"
#include "runtime/jdk/builtin.h"
#include "runtime/jdk/invoke/member_name.h"
#include "runtime/jdk/known_invoke.h"
#include "runtime/jdk/known_threads.h"

namespace tenure::runtime::jdk {
namespace {

// StackStreamFactory's mode bits.
constexpr int64_t kWalkClassesOnly = 0x2, kWalkForCallerClass = 0x4, kWalkHiddenFrames = 0x20, kWalkLiveFrames = 0x100;

// The frames below a call of StackWalker, which cannot change while it lasts. The JDK holds its address as the
// "anchor", and fetches the frames in batches.
class StackWalk {
 public:
  StackWalk(JavaThread& thread, int64_t mode) : mode_(mode) {
    const Class* api = kStackWalker.if_loaded();
    const Class& implementation = *kAbstractStackWalker.if_loaded();
    const bool with_hidden = (mode & kWalkHiddenFrames) != 0 && (mode & kWalkForCallerClass) == 0;
    thread.stack().walk([&](Frame frame) {
      const Class* owner = frame.method->owner;
      const bool is_own = frames_.empty() && (owner == api || owner->is_subtype_of(implementation));
      if (!is_own && (with_hidden || !frame.method->hidden)) frames_.push_back(frame);
      return true;
    });
    if ((mode & kWalkForCallerClass) != 0 && !frames_.empty() && frames_.front().method->caller_sensitive) {
      throw_new(thread, "java/lang/UnsupportedOperationException",
                fmt::format("StackWalker::getCallerClass called from @CallerSensitive {} method",
                            frames_.front().method->signature()));
    }
  }

  // Gives the index after the last one filled.
  int32_t fill(JavaThread& thread, Handle buffer, int32_t start, int32_t count) {
    int32_t index = start;
    for (; index < start + count && next_ < frames_.size(); ++index) {
      const Frame frame = frames_[next_++];
      if ((mode_ & kWalkClassesOnly) != 0) {
        store_element(buffer.array(), index, frame.method->owner->mirror());
      } else {
        const HandleScope scope(thread);
        Object* info = load_element(buffer.array(), index);
        kStackFrameBytecodeIndex.set(info, static_cast<int32_t>(frame.bytecode_index));
        init_member_name(thread, thread.keep(kStackFrameMember.get(info)), *frame.method);
      }
    }
    return index;
  }

 private:
  int64_t mode_;
  std::vector<Frame> frames_;
  size_t next_ = 0;
};

Object* call_stack_walk(JavaThread& thread, Handle self, int64_t mode, int32_t skipped, int32_t count, int32_t start,
                        Handle buffer) {
  if ((mode & kWalkLiveFrames) != 0) {
    throw_new(thread, "java/lang/UnsupportedOperationException", "a stack walk cannot show locals and operands");
  }
  StackWalk walk(thread, mode);
  const int32_t end = walk.fill(thread, buffer, start, count);
  return kDoStackWalk.call<Object*>(thread, self, std::bit_cast<int64_t>(&walk), skipped, count, start, end);
}

int32_t fetch_stack_frames(JavaThread& thread, Handle /*self*/, int64_t /*mode*/, int64_t anchor, int32_t count,
                           int32_t start, Handle buffer) {
  return std::bit_cast<StackWalk*>(anchor)->fill(thread, buffer, start, count);
}

bool accept_stack_walk_modes(JavaThread& /*thread*/) { return true; }

void init_element_from_frame(JavaThread& thread, Handle element, Handle info) {
  auto* method = static_cast<Method*>(kMemberNameTarget.get(kStackFrameMember.get(info.get())));
  fill_stack_trace_element(thread, element, {method, static_cast<uint32_t>(kStackFrameBytecodeIndex.get(info.get()))});
}

const Builtins kStackWalkerBuiltins(kAbstractStackWalker.name(),
                                    {
                                        builtin<call_stack_walk>("callStackWalk"),
                                        builtin<fetch_stack_frames>("fetchStackFrames", "(JJII[Ljava/lang/Object;)I"),
                                    });
const Builtins kStackStreamBuiltins("java/lang/StackStreamFactory",
                                    {leaf<accept_stack_walk_modes>("checkStackWalkModes")});
const Builtins kStackFrameBuiltins("java/lang/StackTraceElement",
                                   {builtin<init_element_from_frame>("initStackTraceElement")});

}  // namespace
}  // namespace tenure::runtime::jdk
