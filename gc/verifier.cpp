#include "gc/verifier.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "gc/heap.h"
#include "gc/parts/mark_bitmap.h"

namespace tenure::gc {
namespace {

constexpr uint64_t kPoisonWord = 0xdeadf00d'deadf00d;

class HeapVerifier {
 public:
  HeapVerifier(Heap& heap, std::string_view when)
      : heap_(heap), inspector_(heap.inspector()), when_(when), seen_(inspector_.reserved()) {}

  void run() {
    for (Mutator* mutator : heap_.safepoints().mutators()) check_thread(*mutator);
    check(heap_.references().pending.head(), [] { return "the list of pending references"; });
    check_table(heap_.strong_roots(), "a strong global root");
    check_table(heap_.weak_roots(), "a weak global root");
    while (!unscanned_.empty()) {
      Object* holder = unscanned_.back();
      unscanned_.pop_back();
      if (heap_.reference_shift() == 2) {
        check_fields<uint32_t>(holder);
      } else {
        check_fields<uint64_t>(holder);
      }
    }
  }

 private:
  void check_thread(Mutator& mutator) {
    struct Collect : RootVisitor {
      void visit(Object*& root) override { roots.push_back(root); }
      std::vector<Object*> roots;
    } found;
    mutator.visit_roots(found);
    for (Object* root : found.roots)
      check(root, [&] { return fmt::format("a root of thread \"{}\"", mutator.name()); });
  }

  void check_table(RootTable& table, std::string_view name) {
    table.for_each(RootTable::Scope::kAll, [&](AnySlot* slot) { check(inspector_.peek(slot), [&] { return name; }); });
  }

  template <class Bits>
  void check_fields(Object* holder) {
    heap_.shapes().of(holder).for_each_slot<Bits>(holder, [&](Bits* bits) {
      auto* slot = reinterpret_cast<AnySlot*>(bits);
      const auto place = [&] {
        return fmt::format("the slot at offset {} of {} {}", reinterpret_cast<std::byte*>(bits) - holder->address(),
                           heap_.shapes().name(holder->header().shape()), static_cast<void*>(holder));
      };
      Object* target = inspector_.peek(slot);
      if (target == nullptr) return;
      check(target, place);
      if (const auto fault = inspector_.fault_in(holder, slot); !fault.empty()) fail(place(), target, fault);
    });
  }

  // `place` describes where the reference was found, and is called only on failure.
  template <class Place>
  void check(Object* object, const Place& place) {
    if (object == nullptr) return;
    if (const auto fault = fault_of(object); !fault.empty()) fail(place(), object, fault);
    if (seen_.mark(object)) unscanned_.push_back(object);
  }

  std::string_view fault_of(Object* object) const {
    if (reinterpret_cast<uintptr_t>(object) % kObjectAlignment != 0) return "is not aligned";
    if (!inspector_.is_allocated(object, sizeof(Object))) return "is in free memory or outside the heap";
    const Header header = object->header();
    if (header.bits() == kPoisonWord) return "has been freed";
    if (header.is_forwarded() || header.is_self_forwarded()) return "still has a forwarding mark";
    if (!heap_.shapes().is_valid(header.shape())) return "has no valid header";
    if (!inspector_.is_allocated(object, heap_.shapes().size_of(object))) return "runs past the end of its space";
    return {};
  }

  [[noreturn]] void fail(std::string_view place, Object* object, std::string_view fault) const {
    const std::string type = fault_of(object).empty() ? heap_.shapes().name(object->header().shape()) + " " : "";
    fmt::print(stderr, "Heap verification failed {}: {} refers to {}{}, which {}\n", when_, place, type,
               static_cast<void*>(object), fault);
    std::abort();
  }

  Heap& heap_;
  const HeapInspector& inspector_;
  std::string_view when_;
  MarkBitmap seen_;
  std::vector<Object*> unscanned_;
};

}  // namespace

void verify_heap(Heap& heap, std::string_view when) { HeapVerifier(heap, when).run(); }

void poison(std::byte* begin, std::byte* end) {
  if (begin < end) std::fill(reinterpret_cast<uint64_t*>(begin), reinterpret_cast<uint64_t*>(end), kPoisonWord);
}

}  // namespace tenure::gc
