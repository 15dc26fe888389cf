#pragma once

#include <string>

#include "gc/collectors.h"
#include "tests/end_to_end/vm_fixture.h"

namespace tenure::tests {

// A test that runs under each registered collector.
class EveryCollector : public VmTest, public ::testing::WithParamInterface<size_t> {
 public:
  static auto all() { return ::testing::Range(size_t{0}, gc::collectors().size()); }
  static std::string name_of(const ::testing::TestParamInfo<size_t>& test) {
    return std::string(gc::collectors()[test.param].name);
  }

 protected:
  static const gc::CollectorInfo& collector() { return gc::collectors()[GetParam()]; }
  static std::string vm() { return "vm -XX:+" + std::string(collector().flag) + " "; }
};

}  // namespace tenure::tests
