#pragma once

#include <string>
#include <string_view>

namespace tenure::tests {

// A temporary folder, removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }

  std::string write(std::string_view name, std::string_view content) const;  // Makes its folders; returns its path.
  std::string read(std::string_view name) const;                             // Empty if there is no such file.
  bool has(std::string_view name) const;

 private:
  std::string path_;
};

}  // namespace tenure::tests
