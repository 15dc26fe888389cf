#pragma once

#include <cstddef>
#include <cstdint>

#include "gc/options.h"

namespace tenure::gc {

// A heap that is nearly full can limp on for hours, each full collection freeing a few objects' worth. This notices,
// so that the program gets an OutOfMemoryError instead: after five such collections in a row, and a sixth that cleared
// every soft reference.
class OverheadLimit {
 public:
  explicit OverheadLimit(const Options& options) : options_(options) {}

  // After each full collection that an allocation caused. Both arguments run from 0 to 1.
  void note(double share_of_time, double share_of_heap_free) {
    const bool over = options_.use_gc_overhead_limit && 100 * share_of_time > options_.gc_time_limit &&
                      100 * share_of_heap_free < options_.gc_heap_free_limit;
    in_a_row_ = over ? in_a_row_ + 1 : 0;
  }

  uint32_t in_a_row() const { return in_a_row_; }
  bool is_exceeded() const { return in_a_row_ >= kCollections; }
  void reset() { in_a_row_ = 0; }  // Once it has been reported, so that the program can handle the error.

 private:
  static constexpr uint32_t kCollections = 5;

  const Options& options_;
  uint32_t in_a_row_ = 0;
};

}  // namespace tenure::gc
