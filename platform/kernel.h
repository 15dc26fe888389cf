#pragma once

#include <atomic>
#include <cstdint>
#include <ctime>
#include <string>

// The real services, which a seeded run hides. Only for platform/ itself.
namespace tenure::platform::kernel {

int64_t read_clock(clockid_t clock = CLOCK_MONOTONIC);

// As in futex.h, and safe in a signal handler.
bool futex_wait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t deadline_nanos);
void futex_wake(const std::atomic<uint32_t>* word, int threads);  // The word need not exist any more.

std::string read_file(const std::string& path);  // Empty if there is no such file.

}  // namespace tenure::platform::kernel
