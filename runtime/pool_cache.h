#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

namespace tenure::runtime {

// What the entries of one constant pool resolved to (JVMS 5.4.3). An entry is set once and read without a lock.
class PoolCache {
 public:
  enum class Kind : uintptr_t {
    kResult,       // A Class, Field, Method or strong root, as the pool's tag says.
    kPolymorphic,  // A signature-polymorphic call.
    kFailure,      // A strong root of the LinkageError.
  };

  // A pointer, with its kind in the two low bits.
  class Entry {
   public:
    Entry() = default;
    Entry(Kind kind, void* pointer) : bits_(reinterpret_cast<uintptr_t>(pointer) | static_cast<uintptr_t>(kind)) {}

    bool is_empty() const { return bits_ == 0; }
    // Null when it is empty or of another kind.
    template <class T>
    T* get(Kind kind = Kind::kResult) const {
      return static_cast<Kind>(bits_ & kKindMask) == kind ? reinterpret_cast<T*>(bits_ & ~kKindMask) : nullptr;
    }

   private:
    static constexpr uintptr_t kKindMask = 3;
    uintptr_t bits_ = 0;
  };

  void reserve(size_t pool_size) { entries_ = std::vector<std::atomic<Entry>>(pool_size); }

  Entry operator[](uint16_t index) const { return entries_[index].load(std::memory_order_acquire); }

  // Of threads that race to resolve an entry, all take the outcome of the first.
  Entry settle(uint16_t index, Entry outcome) {
    Entry earlier;
    return entries_[index].compare_exchange_strong(earlier, outcome) ? outcome : earlier;
  }

 private:
  std::vector<std::atomic<Entry>> entries_;
};

}  // namespace tenure::runtime
