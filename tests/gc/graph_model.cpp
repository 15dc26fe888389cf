#include "tests/gc/graph_model.h"

#include <algorithm>
#include <cstring>

namespace tenure::gc {

GraphModel::GraphModel(TestVm& vm, TestThread& thread, uint32_t seed, size_t live_budget)
    : vm_(vm),
      thread_(thread),
      random_(seed),
      live_budget_(live_budget),
      types_{vm.define(0, 0), vm.define(1, 4), vm.pair, vm.define(3, 20), vm.define(9, 0), vm.define(90, 300)},
      root_ids_(256),
      original_(thread.root()) {
  while (roots_.size() < root_ids_.size()) roots_.push_back(&thread.root());
}

GraphModel::~GraphModel() {
  for (const TableRoot& root : strong_) vm_.heap->strong_roots().remove(root.slot);
  for (const TableRoot& root : weak_) vm_.heap->weak_roots().remove(root.slot);
}

void GraphModel::run(int steps) {
  for (int i = 1; i <= steps && !testing::Test::HasFailure(); ++i) {
    step();
    if (below(20'000) == 0 || i == steps) {
      thread_.collect();
      compare(true);
    } else if (bytes_since_compare_ > live_budget_ / 4) {
      compare(false);
    }
  }
}

void GraphModel::step() {
  const size_t choice = below(100);
  if (choice < 30) {
    make_node();
  } else if (choice < 75) {
    keep(make_node());
  } else if (choice < 93) {
    link(pick(), below(8) == 0 ? nullptr : pick());
  } else if (choice < 96) {
    copy_range();
  } else if (choice < 98) {
    clone();
  } else if (choice < 99) {
    add_table_root(vm_.heap->strong_roots(), strong_);
  } else {
    add_table_root(vm_.heap->weak_roots(), weak_);
  }
}

// A short walk from a root. May give null.
Object* GraphModel::pick() {
  Object* object = *roots_[below(roots_.size())];
  for (size_t hops = below(12); hops > 0 && object != nullptr; --hops) {
    const size_t edges = nodes_.at(id_of(object)).edges.size();
    Object* next = edges == 0 ? nullptr : vm_.get(object, below(edges));
    if (next == nullptr) break;
    object = next;
  }
  return object;
}

Object* GraphModel::make_node() {
  const uint32_t id = ++last_id_;
  const size_t length = below(below(200) == 0 ? 5000 : 40);
  const int shift = vm_.heap->reference_shift();
  Node node;
  Object* object = nullptr;
  if (const size_t kind = below(types_.size() + 2); kind < types_.size()) {
    object = thread_.make(types_[kind], id);
    node.edges.resize(types_[kind].references);
    node.data_offset = Object::kFieldsOffset + (node.edges.size() << shift);
  } else {
    const bool of_references = kind == types_.size();
    object = of_references ? thread_.make_objects(length, id) : thread_.make_bytes(length * 8, id);
    node.edges.resize(of_references ? length : 0);
    node.data_offset = Array::size_for(node.edges.size(), shift);
  }
  if (object == nullptr) {
    ADD_FAILURE() << "out of memory";
    return nullptr;
  }
  node.shape = object->header().shape();
  node.bytes = vm_.heap->shapes().size_of(object);
  compare_node(object, node);  // Fresh memory is all zero.
  node.pattern = id;
  std::memset(object->address() + node.data_offset, static_cast<uint8_t>(id), node.bytes - node.data_offset);
  bytes_since_compare_ += node.bytes;
  nodes_[id] = std::move(node);
  return object;
}

void GraphModel::keep(Object* object) {
  link(object, pick());
  const size_t root = below(roots_.size());
  if (*roots_[root] != nullptr && below(4) != 0) return link(pick(), object);
  link(object, *roots_[root]);
  *roots_[root] = object;
  root_ids_[root] = id_of(object);
}

void GraphModel::link(Object* holder, Object* value) {
  if (holder == nullptr) return;
  std::vector<uint32_t>& edges = nodes_.at(id_of(holder)).edges;
  if (edges.empty()) return;
  const size_t index = below(edges.size());
  const Access& access = vm_.heap->access();
  AnySlot* slot = vm_.slot(holder, index);
  switch (below(4)) {
    case 0: EXPECT_EQ(id_of(access.exchange(slot, value)), edges[index]); break;
    case 1: EXPECT_EQ(id_of(access.compare_exchange(slot, access.load(slot), value)), edges[index]); break;
    default: access.store(slot, value);
  }
  edges[index] = id_of(value);
}

void GraphModel::copy_range() {
  Object* from = pick();
  Object* to = below(2) == 0 ? from : pick();
  if (from == nullptr || to == nullptr) return;
  std::vector<uint32_t>&source = nodes_.at(id_of(from)).edges, &target = nodes_.at(id_of(to)).edges;
  const size_t count = below(std::min(source.size(), target.size()) + 1);
  if (count == 0) return;
  const size_t first_source = below(source.size() - count + 1), first_target = below(target.size() - count + 1);
  vm_.heap->access().copy(vm_.slot(to, first_target), vm_.slot(from, first_source), count);
  std::memmove(&target[first_target], &source[first_source], count * sizeof(uint32_t));
}

void GraphModel::clone() {
  original_ = pick();
  if (original_ == nullptr) return;
  const Node node = nodes_.at(id_of(original_));
  const uint32_t id = ++last_id_;
  Object* twin = thread_.make({node.shape, 0, static_cast<uint32_t>(node.bytes)}, id);
  ASSERT_NE(twin, nullptr);
  if (vm_.heap->shapes().of(twin).is_array()) {
    static_cast<Array*>(twin)->set_length(static_cast<Array*>(original_)->length());
  }
  vm_.heap->access().clone(twin, original_);
  original_ = nullptr;
  nodes_[id] = node;
  bytes_since_compare_ += node.bytes;
  keep(twin);
}

void GraphModel::add_table_root(RootTable& table, std::vector<TableRoot>& roots) {
  constexpr size_t kMostKept = 20;
  if (roots.size() == kMostKept) {
    std::swap(roots[below(roots.size())], roots.back());
    table.remove(roots.back().slot);
    roots.pop_back();
  }
  Object* object = below(2) == 0 ? make_node() : pick();
  roots.push_back({table.add(object), id_of(object)});
}

void GraphModel::compare_node(Object* object, const Node& node) {
  ASSERT_EQ(object->header().shape(), node.shape);
  ASSERT_EQ(vm_.heap->shapes().size_of(object), node.bytes);
  ASSERT_TRUE(std::all_of(object->address() + node.data_offset, object->address() + node.bytes,
                          [&](std::byte data) { return data == static_cast<std::byte>(node.pattern); }));
  for (size_t i = 0; i < node.edges.size(); ++i) {
    if (id_of(vm_.get(object, i)) != node.edges[i]) FAIL() << "edge " << i << " of object " << id_of(object);
  }
}

void GraphModel::compare(bool after_whole_collection) {
  const Access& access = vm_.heap->access();
  std::unordered_map<uint32_t, Object*> reached;
  std::vector<Object*> pending;
  const auto reach = [&](Object* object) {
    if (object == nullptr) return;
    const auto [entry, is_new] = reached.emplace(id_of(object), object);
    if (is_new) pending.push_back(object);
    if (entry->second != object) ADD_FAILURE() << "two copies of object " << id_of(object);
  };
  for (size_t i = 0; i < roots_.size(); ++i) {
    ASSERT_EQ(id_of(*roots_[i]), root_ids_[i]);
    reach(*roots_[i]);
  }
  for (const TableRoot& root : strong_) {
    ASSERT_EQ(id_of(access.load(root.slot)), root.id);
    reach(access.load(root.slot));
  }
  size_t live_bytes = 0;
  while (!pending.empty()) {
    Object* object = pending.back();
    pending.pop_back();
    const Node& node = nodes_.at(id_of(object));
    ASSERT_NO_FATAL_FAILURE(compare_node(object, node));
    live_bytes += node.bytes;
    for (size_t i = 0; i < node.edges.size(); ++i) reach(vm_.get(object, i));
    // Beyond the budget, cut the graph here. What was reached already is still compared.
    if (live_bytes > live_budget_) {
      for (size_t i = 0; i < node.edges.size(); ++i) vm_.set(object, i, nullptr);
      std::ranges::fill(nodes_.at(id_of(object)).edges, 0);
    }
  }
  for (const TableRoot& root : weak_) {
    Object* found = access.peek_weak(root.slot);
    if (reached.contains(root.id)) {
      ASSERT_EQ(found, reached[root.id]);
    } else if (after_whole_collection) {
      ASSERT_EQ(found, nullptr) << "object " << root.id << " is unreachable";
    }
  }
  std::erase_if(nodes_, [&](const auto& entry) { return !reached.contains(entry.first); });
  bytes_since_compare_ = 0;
}

}  // namespace tenure::gc
