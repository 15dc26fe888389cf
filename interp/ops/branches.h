#pragma once

#include <algorithm>
#include <atomic>

#include "interp/ops/cursor.h"

namespace tenure::interp::ops {

// Goes to `target` when b TEST c, or b TEST imm. Never backwards: that takes a Loop.
template <class Right, class T, class Test>
struct Branch {
  TENURE_INLINE static Flow run(Cursor& at) {
    if (Test()(at.b<T>(), Right::template comparand<T>(at))) return at.jump(at.pc->target);
    return at.next();
  }
};

// With NaN about, "not less" is not "greater or equal".
template <class Test>
struct Not {
  template <class T>
  bool operator()(T x, T y) const {
    return !Test()(x, y);
  }
};

struct Goto {
  TENURE_INLINE static Flow run(Cursor& at) { return at.continue_at(at.pc->target); }
};

// A jump backwards, which polls so that no loop can keep a collector waiting. `imm` is the target's bytecode index.
struct Loop {
  TENURE_INLINE static Flow run(Cursor& at) {
    if (at.thread.poll_requested()) [[unlikely]]
      return Cursor::divert(slow::at_loop);
    return at.continue_at(at.pc->target);
  }
};

// On b. `imm` is the first key.
struct TableSwitch {
  TENURE_INLINE static Flow run(Cursor& at) {
    const SwitchTable& table = *at.pc->table;
    const uint32_t index = at.b<uint32_t>() - static_cast<uint32_t>(at.pc->imm);
    return at.jump(index < table.targets.size() ? table.targets[index] : table.otherwise);
  }
};

struct LookupSwitch {
  TENURE_INLINE static Flow run(Cursor& at) {
    const SwitchTable& table = *at.pc->table;
    const auto key = at.b<int32_t>();
    const auto found = std::lower_bound(table.keys.begin(), table.keys.end(), key);
    if (found == table.keys.end() || *found != key) return at.jump(table.otherwise);
    return at.jump(table.targets[found - table.keys.begin()]);
  }
};

// Counts `imm` down to the next translation. Racing threads may lose a tick.
struct Count {
  TENURE_INLINE static Flow run(Cursor& at) {
    const std::atomic_ref left(at.pc->imm);
    const int32_t now = left.load(std::memory_order_relaxed);
    if (now <= 1) return Cursor::divert(slow::count_reached);
    left.store(now - 1, std::memory_order_relaxed);
    return at.next();
  }
};

}  // namespace tenure::interp::ops
