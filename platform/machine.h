#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenure::platform {

// A seeded run describes its virtual machine instead.
size_t physical_memory();  // The machine's, or the container's limit if that is less.
int total_processors();    // The machine's. processor_count() in thread.h gives those that we may use.

// The limits that a container puts on this process, from control groups of version 1 or 2.
class ControlGroup {
 public:
  explicit ControlGroup(const std::string& membership_file = "/proc/self/cgroup", std::string mount = "/sys/fs/cgroup");

  std::optional<size_t> memory_limit() const;
  std::optional<int> processor_limit() const;  // The quota, rounded up.

 private:
  // The group's folder and all its ancestors, any of which may hold the tightest limit. "" names version 2.
  std::vector<std::string> folders(std::string_view controller) const;

  std::string membership_, mount_;
};

}  // namespace tenure::platform
