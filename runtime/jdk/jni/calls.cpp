// JNI's calls into Java: ten result types, three ways to choose the method and three ways to pass its arguments.
#include <cstdarg>
#include <vector>

#include "runtime/jdk/jni/entry.h"
#include "runtime/jdk/natives/unsafe.h"
#include "runtime/resolution.h"

namespace tenure::runtime::jdk::jni {
namespace {

// Reads arguments from an array of jvalue or from a va_list, where C has widened the small types.
class ArgumentReader {
 public:
  explicit ArgumentReader(const jvalue* array) : array_(array) {}
  explicit ArgumentReader(va_list list) : from_list_(true) { va_copy(list_, list); }
  ~ArgumentReader() {
    if (from_list_) va_end(list_);
  }
  ArgumentReader(const ArgumentReader&) = delete;
  ArgumentReader& operator=(const ArgumentReader&) = delete;

  Value next(BasicType type) {
    switch (type) {
      case BasicType::kBoolean: return Value::of(read<jboolean, int>() != 0);
      case BasicType::kByte: return Value::of(read<jbyte, int>());
      case BasicType::kChar: return Value::of(read<jchar, int>());
      case BasicType::kShort: return Value::of(read<jshort, int>());
      case BasicType::kInt: return Value::of(read<jint>());
      case BasicType::kLong: return Value::of(read<jlong>());
      case BasicType::kFloat: return Value::of(read<jfloat, double>());
      case BasicType::kDouble: return Value::of(read<jdouble>());
      default: return Value::of(resolve(read<jobject>()));
    }
  }

 private:
  template <class T, class Widened = T>
  T read() {
    return from_list_ ? static_cast<T>(va_arg(list_, Widened)) : *reinterpret_cast<const T*>(array_++);
  }

  const jvalue* array_ = nullptr;
  bool from_list_ = false;
  va_list list_{};
};

enum class Dispatch { kExact, kVirtual, kConstruct };

// `target` is the receiver, or the class for a static method or a constructor.
Value call_from_native(JavaThread& thread, Dispatch dispatch, jobject target, Method& named, ArgumentReader& reader) {
  const Reference subject{thread, target};
  const Handle receiver = dispatch == Dispatch::kConstruct ? thread.keep(allocate_instance(thread, subject)) : subject;
  if (!named.is_static() && !receiver) throw_null_pointer(thread);
  const bool selects = dispatch == Dispatch::kVirtual && named.table_index != Method::kNoIndex;
  Method& method = selects ? select_method(thread, named, Class::of(receiver.get())) : named;

  std::vector<Value> slots;
  slots.reserve(method.argument_slots);
  if (!method.is_static()) slots.push_back(Value::of(receiver.get()));
  for (const std::string_view parameter : classfile::parameter_types(method.descriptor)) {
    const BasicType type = classfile::basic_type(parameter);
    slots.insert(slots.end(), classfile::slot_count(type), reader.next(type));
  }
  const Value result = thread.stack().call(method, slots);
  return dispatch == Dispatch::kConstruct ? Value::of(receiver.get()) : result;
}

// The nonvirtual functions also name a class, which adds nothing to the method.
template <class Result, Dispatch kDispatch, class Target, class... Ignored>
struct CallFamily {
  static Result with_reader(JNIEnv* env, Target target, jmethodID method, ArgumentReader&& reader) {
    return enter<Result>(env, [&](JavaThread& thread) {
      [[maybe_unused]] const Value result =
          call_from_native(thread, kDispatch, target, incoming(thread, method), reader);
      if constexpr (!std::is_void_v<Result>) return result.as<VmType<Result>>();
    });
  }
  static Result with_array(JNIEnv* env, Target target, Ignored... /*cls*/, jmethodID method, const jvalue* array) {
    return with_reader(env, target, method, ArgumentReader(array));
  }
  static Result with_list(JNIEnv* env, Target target, Ignored... /*cls*/, jmethodID method, va_list list) {
    return with_reader(env, target, method, ArgumentReader(list));
  }
  static Result with_ellipsis(JNIEnv* env, Target target, Ignored... /*cls*/, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    if constexpr (std::is_void_v<Result>) {
      with_reader(env, target, method, ArgumentReader(list));
      va_end(list);
    } else {
      const Result result = with_reader(env, target, method, ArgumentReader(list));
      va_end(list);
      return result;
    }
  }

  static void fill(auto& ellipsis_slot, auto& list_slot, auto& array_slot) {
    ellipsis_slot = with_ellipsis;
    list_slot = with_list;
    array_slot = with_array;
  }
};

}  // namespace

void add_call_functions(FunctionTable& table) {
#define TENURE_SLOTS(Function) table.Function, table.Function##V, table.Function##A
#define TENURE_CALLS(Name, Type)                                                            \
  CallFamily<Type, Dispatch::kVirtual, jobject>::fill(TENURE_SLOTS(Call##Name##Method));    \
  CallFamily<Type, Dispatch::kExact, jclass>::fill(TENURE_SLOTS(CallStatic##Name##Method)); \
  CallFamily<Type, Dispatch::kExact, jobject, jclass>::fill(TENURE_SLOTS(CallNonvirtual##Name##Method));
  TENURE_JNI_PRIMITIVES(TENURE_CALLS)
  TENURE_CALLS(Object, jobject)
  TENURE_CALLS(Void, void)
  CallFamily<jobject, Dispatch::kConstruct, jclass>::fill(TENURE_SLOTS(NewObject));
#undef TENURE_CALLS
#undef TENURE_SLOTS
}

}  // namespace tenure::runtime::jdk::jni
