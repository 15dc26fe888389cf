#pragma once

#include <atomic>
#include <cstdint>

namespace tenure::platform {

inline constexpr int64_t kNoDeadline = INT64_MAX;

// The one way that a thread sleeps. Locks, conditions and parking are built on this pair, so a scheduler that takes
// over these two functions sees every wait in the VM.

// Sleeps if `word` still holds `expected`. May wake for no reason. False once the monotonic deadline has passed.
bool futex_wait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t deadline_nanos = kNoDeadline);
void futex_wake(const std::atomic<uint32_t>& word, int threads);
void futex_wake_from_signal(const std::atomic<uint32_t>& word);  // For a handler that has just changed the word.

}  // namespace tenure::platform
