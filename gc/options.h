#pragma once

#include <cstddef>
#include <cstdint>

namespace tenure::gc {

// What the user may tune. Each field is named after the HotSpot flag that sets it and starts at HotSpot's default;
// vm/flags.cpp explains each one and checks its range. Sizes are in bytes and not yet aligned.
struct Options {
  // The launcher always fills in these two, with initial_heap_size <= max_heap_size.
  size_t initial_heap_size = 0;
  size_t max_heap_size = 0;

  // The young generation's first and largest size, or 0 to follow new_ratio. -Xmn sets both.
  size_t new_size = 0;
  size_t max_new_size = 0;
  uint32_t new_ratio = 2;       // old : young
  uint32_t survivor_ratio = 8;  // eden : one survivor space

  uint32_t max_tenuring_threshold = 15;
  uint32_t target_survivor_ratio = 50;  // percent
  size_t pretenure_size_threshold = 0;  // 0 means no limit

  uint32_t min_heap_free_ratio = 40;  // percent
  uint32_t max_heap_free_ratio = 70;  // percent
  uint64_t soft_ref_lru_policy_ms_per_mb = 1000;
  bool disable_explicit_gc = false;

  bool verify_before_gc = false;
  bool verify_after_gc = false;
  uint64_t collect_every = 0;  // allocations between forced collections; 0 means never
};

}  // namespace tenure::gc
