#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace tenure::classfile {

// META-INF/MANIFEST.MF: a main section, then a section for each named entry. Attribute names ignore case.
class Manifest {
 public:
  Manifest() = default;
  explicit Manifest(std::string_view text);  // Throws Error, naming the bad line.

  std::optional<std::string> main_attribute(std::string_view name) const;
  // From the section of `entry` ("a/b/" for a package), or else from the main section.
  std::optional<std::string> attribute(std::string_view entry, std::string_view name) const;
  bool any_section_has(std::string_view name) const;

 private:
  using Section = std::map<std::string, std::string, std::less<>>;

  Section main_;
  std::map<std::string, Section, std::less<>> entries_;
};

}  // namespace tenure::classfile
