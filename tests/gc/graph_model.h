#pragma once

#include <random>
#include <unordered_map>
#include <vector>

#include "tests/gc/test_vm.h"

namespace tenure::gc {

// Makes random changes to an object graph in the heap and to a plain copy of it, and compares the two.
class GraphModel {
 public:
  // The graph is pruned whenever more than about `live_budget` bytes of it are reachable.
  GraphModel(TestVm& vm, TestThread& thread, uint32_t seed, size_t live_budget);
  ~GraphModel();

  void run(int steps);  // Stops at the first difference, having failed the test.

 private:
  struct Node {
    ShapeIndex shape = 0;
    size_t bytes = 0, data_offset = 0;  // From there on, each byte holds the low bits of `pattern`.
    uint32_t pattern = 0;
    std::vector<uint32_t> edges;
  };
  struct TableRoot {
    AnySlot* slot;
    uint32_t id;
  };

  size_t below(size_t limit) { return random_() % limit; }
  Object* pick();
  Object* make_node();
  void keep(Object* object);
  void link(Object* holder, Object* value);
  void copy_range();
  void clone();
  void add_table_root(RootTable& table, std::vector<TableRoot>& roots);

  void step();
  void compare(bool after_whole_collection);
  void compare_node(Object* object, const Node& node);

  TestVm& vm_;
  TestThread& thread_;
  std::mt19937 random_;
  size_t live_budget_, bytes_since_compare_ = 0;
  std::vector<InstanceType> types_;
  std::vector<Object**> roots_;
  std::vector<uint32_t> root_ids_;
  Object*& original_;  // While it is being cloned.
  std::vector<TableRoot> strong_, weak_;
  std::unordered_map<uint32_t, Node> nodes_;
  uint32_t last_id_ = 0;
};

}  // namespace tenure::gc
