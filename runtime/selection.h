#pragma once

#include <string_view>

#include "runtime/linkage_errors.h"

namespace tenure::runtime {

// What a search for a method found, which may be nothing, an abstract method, or two rival default methods.
struct Selection {
  Method* method = nullptr;
  Method* rival = nullptr;

  bool is_callable() const { return method != nullptr && !method->is_abstract() && rival == nullptr; }
};

// Among the maximally specific superinterface methods (JVMS 5.4.3.3), preferring those that are not abstract.
Selection select_from_superinterfaces(const Class& cls, std::string_view name, std::string_view descriptor);

// JVMS 5.4.6, for a method of an interface.
Selection select_implementation(const Class& receiver, const Method& resolved);

Refusal refuse_rival_defaults(const Selection& selection);

}  // namespace tenure::runtime
