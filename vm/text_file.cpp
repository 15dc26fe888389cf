#include "vm/text_file.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "vm/usage_error.h"

namespace tenure::vm {

std::string read_text_file(const std::string& path, std::string_view purpose) {
  constexpr size_t kMostMegabytes = 64;
  auto refusal = [&](std::string_view cause) {
    return UsageError("Cannot read the {} '{}': {}.", purpose, path, cause);
  };

  std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
  if (!file) throw refusal(std::strerror(errno));
  std::string text;
  char block[4096];
  while (size_t count = std::fread(block, 1, sizeof block, file.get())) {
    if (std::memchr(block, 0, count) != nullptr) throw refusal("it is UTF-16 or not text at all. Save it as UTF-8");
    text.append(block, count);
    if (text.size() > kMostMegabytes << 20) throw refusal(fmt::format("it is larger than {} MB", kMostMegabytes));
  }
  if (std::ferror(file.get()) != 0) throw refusal(std::strerror(errno));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace tenure::vm
