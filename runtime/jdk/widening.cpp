#include "runtime/jdk/widening.h"

#include "runtime/exceptions.h"
#include "runtime/objects.h"

namespace tenure::runtime::jdk {
namespace {

template <class Wider>
Value widened_number(Value value, BasicType from) {
  switch (from) {
    case BasicType::kLong: return Value::of(static_cast<Wider>(value.as<int64_t>()));
    case BasicType::kFloat: return Value::of(static_cast<Wider>(value.as<float>()));
    default: return Value::of(static_cast<Wider>(value.as<int32_t>()));
  }
}

}  // namespace

bool widens_to(BasicType from, BasicType to) {
  if (from == to) return true;
  constexpr std::string_view kNarrowestFirst = "BSIJFD";
  const size_t from_rank = kNarrowestFirst.find(from == BasicType::kChar ? 'S' : static_cast<char>(from));
  const size_t to_rank = kNarrowestFirst.find(static_cast<char>(to));
  return to_rank != std::string_view::npos && from_rank < to_rank;
}

Value widen(JavaThread& thread, Value value, BasicType from, BasicType to) {
  if (from == to) return value;
  if (!widens_to(from, to)) throw_argument_mismatch(thread);
  switch (to) {
    case BasicType::kLong: return widened_number<int64_t>(value, from);
    case BasicType::kFloat: return widened_number<float>(value, from);
    case BasicType::kDouble: return widened_number<double>(value, from);
    default: return value;  // The small integers are held as ints already.
  }
}

Value unbox_and_widen(JavaThread& thread, Object* box, BasicType to) {
  if (box == nullptr) throw_new(thread, "java/lang/IllegalArgumentException");
  const BasicType from = boxed_type(box);
  if (from == BasicType::kReference) throw_argument_mismatch(thread);
  return widen(thread, unbox(box), from, to);
}

void throw_argument_mismatch(JavaThread& thread) {
  throw_new(thread, "java/lang/IllegalArgumentException", "argument type mismatch");
}

}  // namespace tenure::runtime::jdk
