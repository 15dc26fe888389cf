// A VarHandle's stores and compare-and-sets on a reference field of an object, which are the inner steps of most of
// java.util.concurrent. The JDK links each such call to a guard that takes the handle, the arguments and a description
// of the call, and reaches Unsafe some ten calls later. Whatever might fail or be converted is left to the guard.
#include <atomic>

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_invoke.h"

namespace tenure::runtime::jdk {
namespace {

// Ordinals of VarHandle.AccessType and VarHandle.AccessMode.
constexpr int32_t kTypeSet = 1, kTypeCompareAndSet = 2;
constexpr int32_t kModeSetVolatile = 3;

bool passes_cast(Object* type, Object* value) {
  return value == nullptr || Class::of(value).is_subtype_of(*Class::from_mirror(type));
}

// Null unless the handle is a plain one on an instance field, and may use these values on this holder.
template <class... Values>
gc::AnySlot* handled_slot(Object* handle, Object* holder, Values... values) {
  if (handle == nullptr || holder == nullptr || !kReferenceFieldHandle.is_exactly(Class::of(handle)) ||
      kVarHandleIsExact.get(handle))
    return nullptr;
  Object* field_type = kFieldHandleType.get(handle);
  const bool fits =
      passes_cast(kFieldHandleReceiverType.get(handle), holder) && (passes_cast(field_type, values) && ...);
  return fits ? gc::slot_at(holder, kFieldHandleOffset.get(handle)) : nullptr;
}

Outcome store_through_handle(JavaThread& /*thread*/, Object* handle, Object* holder, Object* value, Object* call) {
  gc::AnySlot* slot = handled_slot(handle, holder, value);
  if (slot == nullptr || kAccessDescriptorType.get(call) != kTypeSet) return Outcome::kDeclined;
  vm.access->store(slot, value);
  if (kAccessDescriptorMode.get(call) == kModeSetVolatile) std::atomic_thread_fence(std::memory_order_seq_cst);
  return Outcome::kDone;
}

std::optional<bool> compare_and_set_through_handle(JavaThread& /*thread*/, Object* handle, Object* holder,
                                                   Object* expected, Object* value, Object* call) {
  gc::AnySlot* slot = handled_slot(handle, holder, expected, value);
  if (slot == nullptr || kAccessDescriptorType.get(call) != kTypeCompareAndSet) return std::nullopt;
  return vm.access->compare_exchange(slot, expected, value) == expected;
}

const Builtins kVarHandleShortcuts("java/lang/invoke/VarHandleGuards",
                                   {shortcut<store_through_handle>("guard_LL_V"),
                                    shortcut<compare_and_set_through_handle>("guard_LLL_Z")});

}  // namespace
}  // namespace tenure::runtime::jdk
