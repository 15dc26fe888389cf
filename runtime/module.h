#pragma once

#include <atomic>
#include <string>
#include <unordered_set>

#include "gc/barrier.h"
#include "runtime/value.h"

namespace tenure::runtime {

class ClassLoader;
class Module;

// A run-time package (JVMS 5.3). There is one for each defining loader and name, so they compare by address.
struct Package {
  std::string name;  // "a/b"
  ClassLoader* loader = nullptr;
  Module* module = nullptr;
  std::atomic<bool> has_classes{false};

  std::atomic<bool> exported_to_all{false}, exported_to_unnamed{false};
  void export_to(const Module& reader);
  bool is_exported_to(const Module& reader) const;

 private:
  std::unordered_set<const Module*> readers_;
};

// A run-time module (JVMS 5.3.6): what access checks need to know of a java.lang.Module.
class Module {
 public:
  explicit Module(ClassLoader& loader) : loader_(loader) {}

  static Module& java_base();  // Exists from the start, long before its object.
  static Module& of(Object* java_module);

  Object* object() const;  // Null early in boot.
  void bind(Object* java_module);
  ClassLoader& loader() const { return loader_; }
  bool is_named() const { return !name.empty(); }
  std::string description() const;  // "module a.b" or "unnamed module".

  void add_reads(const Module& other);
  bool reads(const Module& other) const;

  std::string name, version, location;  // Each may be empty. Set before the module has a package.
  bool is_open = false;
  std::atomic<bool> reads_all_unnamed{false};

 private:
  ClassLoader& loader_;
  std::atomic<gc::AnySlot*> object_{nullptr};
  std::unordered_set<const Module*> reads_;
};

}  // namespace tenure::runtime
