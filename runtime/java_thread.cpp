#include "runtime/java_thread.h"

#include <atomic>

#include "runtime/objects.h"
#include "runtime/vm.h"
#include "runtime/waiting.h"

namespace tenure::runtime {
namespace {

// SplitMix64 (Steele, Lea and Flood, 2014).
uint64_t split_mix(uint64_t& state) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// Depends only on the order in which threads start, so a program sees the same hashes in every run.
uint64_t next_hash_seed() {
  static std::atomic<uint64_t> threads{0};
  uint64_t ordinal = threads++;
  return split_mix(ordinal);
}

}  // namespace

JavaThread::JavaThread(std::string name, size_t stack_bytes)
    : Mutator(*vm.heap), hash_state_(next_hash_seed()), doorbell_(Doorbell::take()), name_(std::move(name)) {
  try {
    stack_ = vm.engine->make_stack(*this, stack_bytes);
  } catch (...) {
    doorbell_.give_back();
    throw;
  }
  attach();
}

JavaThread::~JavaThread() {
  set_object(nullptr);
  detach();
  doorbell_.give_back();
}

Object* JavaThread::shared_object() const { return object_root_ != nullptr ? load_root(object_root_) : nullptr; }

void JavaThread::set_object(Object* object) {
  gc::RootTable& roots = heap().strong_roots();
  if (object_root_ != nullptr) roots.remove(object_root_);
  object_root_ = object != nullptr ? roots.add(object) : nullptr;
  object_ = object;
}

uint32_t JavaThread::next_identity_hash() {
  const auto hash = static_cast<uint32_t>(split_mix(hash_state_) >> (64 - gc::Header::kHashBits));
  return hash != 0 ? hash : 1;
}

void JavaThread::visit_roots(gc::RootVisitor& visitor) {
  visit_roots_outside_frames(visitor);
  stack_->visit_roots(visitor);
}

void JavaThread::visit_newest_roots(gc::RootVisitor& visitor) {
  visit_roots_outside_frames(visitor);
  stack_->visit_newest_roots(visitor);
}

void JavaThread::visit_roots_outside_frames(gc::RootVisitor& visitor) {
  visitor.visit(object_);
  visitor.visit(pending_exception_);
  handles_.visit_roots(visitor);
  for (LockStack::Entry& entry : locks_.entries()) visitor.visit(entry.object);
}

}  // namespace tenure::runtime
