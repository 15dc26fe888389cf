#include "classfile/jdk_image.h"

#include <dlfcn.h>

#include "classfile/error.h"

namespace tenure::classfile {
namespace {

[[noreturn]] void image_error(std::string_view what, std::string_view cause) {
  throw Error(Error::Kind::kNoClassDefFound, fmt::format("Cannot read the JDK's classes: {}: {}", what, cause));
}

}  // namespace

// The image's format is private to each JDK, so the JDK's own reader is used. That library asks for libjvm.so, though
// it calls nothing there: the executable has to go by that soname.
struct JdkImage::Library {
  template <typename Function>
  void bind(Function*& function, const char* name) const {
    function = reinterpret_cast<Function*>(dlsym(handle, name));
    if (function == nullptr) image_error(name, "missing from libjimage.so");
  }

  void* handle;
  void* image;
  void* (*open)(const char* path, int32_t* error);
  void (*close)(void* image);
  const char* (*package_to_module)(void* image, const char* package);
  int64_t (*find_resource)(void* image, const char* module, const char* version, const char* name, int64_t* size);
  int64_t (*get_resource)(void* image, int64_t location, uint8_t* buffer, int64_t size);
};

JdkImage::JdkImage(const std::string& jdk_home) : library_(std::make_unique<Library>()) {
  Library& library = *library_;
  library.handle = dlopen((jdk_home + "/lib/libjimage.so").c_str(), RTLD_LAZY);
  if (library.handle == nullptr) image_error(jdk_home, dlerror());
  library.bind(library.open, "JIMAGE_Open");
  library.bind(library.close, "JIMAGE_Close");
  library.bind(library.package_to_module, "JIMAGE_PackageToModule");
  library.bind(library.find_resource, "JIMAGE_FindResource");
  library.bind(library.get_resource, "JIMAGE_GetResource");
  std::string path = jdk_home + "/lib/modules";
  int32_t error = 0;
  library.image = library.open(path.c_str(), &error);
  if (library.image == nullptr) image_error(path, "missing or damaged");
}

JdkImage::~JdkImage() { library_->close(library_->image); }

std::optional<std::string_view> JdkImage::module_of(std::string_view package_name) const {
  const char* module = library_->package_to_module(library_->image, std::string(package_name).c_str());
  if (module == nullptr || *module == '\0') return std::nullopt;
  return module;
}

std::optional<JdkImage::Found> JdkImage::find(std::string_view class_name) const {
  size_t slash = class_name.rfind('/');
  if (slash == std::string_view::npos) return std::nullopt;
  std::string file_name = std::string(class_name) + ".class";
  int64_t size = 0;
  auto locate = [&](std::string_view module) {
    return library_->find_resource(library_->image, module.data(), "9.0", file_name.c_str(), &size);
  };
  std::string_view module = "java.base";  // Nearly always right, which saves looking the package up.
  int64_t location = locate(module);
  if (location == 0) {
    module = module_of(class_name.substr(0, slash)).value_or(module);
    location = locate(module);
  }
  if (location == 0) return std::nullopt;
  Found found{module, std::vector<uint8_t>(size)};
  library_->get_resource(library_->image, location, found.bytes.data(), size);
  return found;
}

}  // namespace tenure::classfile
