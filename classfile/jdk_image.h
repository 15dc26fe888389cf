#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenure::classfile {

// The JDK's classes, in lib/modules. Any thread may read them.
class JdkImage {
 public:
  struct Found {
    std::string_view module;  // Lives as long as the image.
    std::vector<uint8_t> bytes;
  };

  explicit JdkImage(const std::string& jdk_home);  // Throws Error.
  JdkImage(const JdkImage&) = delete;
  JdkImage& operator=(const JdkImage&) = delete;
  ~JdkImage();

  // Names are like "java/lang/Object" and "java/lang". Every module is searched, whichever loader it belongs to.
  std::optional<Found> find(std::string_view class_name) const;
  std::optional<std::string_view> module_of(std::string_view package_name) const;

 private:
  struct Library;
  std::unique_ptr<Library> library_;
};

}  // namespace tenure::classfile
