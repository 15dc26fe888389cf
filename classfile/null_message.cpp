// Replays the method with a stack that holds, instead of values, the instructions that pushed them. The instruction
// behind the null is then turned back into source: a getfield behind an aload gives "list.head".

#include "classfile/null_message.h"

#include <algorithm>
#include <map>

#include "classfile/attributes.h"
#include "classfile/bytecode.h"
#include "classfile/descriptor.h"

namespace tenure::classfile {
namespace {

std::string short_class_name(std::string_view name) {
  if (name == kObjectName) return "Object";
  return name == "java/lang/String" ? "String" : dotted(name);
}

std::string method_in_words(const MemberRef& method) {
  std::string parameters;
  for (std::string_view type : parameter_types(method.descriptor)) {
    std::string name = source_type_name(type);
    // HotSpot matches only the start here, so StringBuilder is shortened too.
    if (name.starts_with("java.lang.Object") || name.starts_with("java.lang.String"))
      name.erase(0, name.rfind('.') + 1);
    parameters.append(parameters.empty() ? "" : ", ").append(name);
  }
  return fmt::format("{}.{}({})", short_class_name(method.class_name), method.name, parameters);
}

class NullExplainer {
 public:
  NullExplainer(const ClassFile& file, const Member& method, const Code& code)
      : file_(file), method_(method), code_(code) {}

  std::optional<std::string> explain(uint32_t at) {
    Bytecode failed = decode(code_.bytes, at);
    std::optional<std::string> action = failed_action(failed);
    if (!action) return std::nullopt;
    replay_up_to(at);
    int depth = effect_of(failed).popped - 1;  // The null is always the deepest operand.
    std::optional<Bytecode> source = source_of(at, depth);
    std::optional<std::string> cause = expression(at, depth, kMaxDetail);
    if (!source || !cause) return action;
    return fmt::format("{} because {}\"{}\" is null", *action, is_invoke(source->opcode) ? "the return value of " : "",
                       *cause);
  }

 private:
  static constexpr int kMaxDetail = 5;  // Steps in a chain such as a.b.c; an index does not count as one.
  static constexpr int kMaxTerms = 200;
  static constexpr uint32_t kSeveralSources = UINT32_MAX;
  static constexpr size_t kMaxSlotsRecorded = 1'000'000;
  static constexpr int kLocalsTracked = 64;

  struct State {
    std::vector<uint32_t> sources;  // One for each stack slot.
    uint64_t written_locals = 0;
  };

  MemberRef member_of(const Bytecode& bytecode) const { return file_.pool.member(bytecode.operand); }

  std::optional<std::string> failed_action(const Bytecode& bytecode) const {
    using enum Opcode;
    constexpr std::string_view kElements[] = {"int",    "long",         "float", "double",
                                              "object", "byte/boolean", "char",  "short"};
    Opcode opcode = bytecode.opcode;
    if (in_range(opcode, kIaload, kSaload))
      return fmt::format("Cannot load from {} array", kElements[opcode - kIaload]);
    if (in_range(opcode, kIastore, kSastore))
      return fmt::format("Cannot store to {} array", kElements[opcode - kIastore]);
    switch (opcode) {
      case kArraylength: return "Cannot read the array length";
      case kAthrow: return "Cannot throw exception";
      case kMonitorenter: return "Cannot enter synchronized block";
      case kMonitorexit: return "Cannot exit synchronized block";
      case kGetfield: return fmt::format("Cannot read field \"{}\"", member_of(bytecode).name);
      case kPutfield: return fmt::format("Cannot assign field \"{}\"", member_of(bytecode).name);
      case kInvokevirtual:
      case kInvokespecial:
      case kInvokeinterface:
        if (member_of(bytecode).name == "<init>") return std::nullopt;
        return fmt::format("Cannot invoke \"{}\"", method_in_words(member_of(bytecode)));
      default: return std::nullopt;
    }
  }

  StackEffect effect_of(const Bytecode& bytecode) const {
    if (!in_range(bytecode.opcode, Opcode::kGetstatic, Opcode::kInvokedynamic)) return stack_effect(bytecode, {});
    return stack_effect(bytecode, file_.pool.name_and_type(file_.pool.second(bytecode.operand)).descriptor);
  }

  // In code order, and only until the failed instruction is reached: later stores, even in a loop, do not count.
  void replay_up_to(uint32_t goal) {
    states_[0] = {};
    for (const ExceptionHandler& handler : code_.handlers) states_[handler.handler] = {{kSeveralSources}};
    for (size_t known = 0; known != states_.size();) {
      known = states_.size();
      for (auto& [at, state] : states_) {
        if (at == goal || slots_recorded_ > kMaxSlotsRecorded) return;
        if (at < code_.bytes.size()) replay(decode(code_.bytes, at), state);
      }
    }
  }

  void replay(const Bytecode& bytecode, State state) {
    std::vector<uint32_t>& stack = state.sources;
    auto [popped, pushed] = effect_of(bytecode);
    if (stack.size() < static_cast<size_t>(popped)) return;  // Only in code that can never run.
    std::vector<uint32_t> taken(stack.end() - popped, stack.end());
    stack.resize(stack.size() - popped);
    if (is_shuffle(bytecode.opcode)) {
      for (char slot : shuffle_of(bytecode.opcode).left) stack.push_back(taken[slot - '0']);
    } else {
      stack.insert(stack.end(), pushed, bytecode.opcode == Opcode::kCheckcast ? taken[0] : bytecode.at);
    }
    for (int i = 0; is_store(bytecode.opcode) && i < popped && bytecode.operand + i < kLocalsTracked; ++i) {
      state.written_locals |= uint64_t{1} << (bytecode.operand + i);
    }
    if (falls_through(bytecode.opcode)) flow_into(bytecode.next, state);
    for_each_target(code_.bytes, bytecode, [&](uint32_t target) { flow_into(target, state); });
  }

  void flow_into(uint32_t at, const State& state) {
    slots_recorded_ += state.sources.size() + 1;
    if (slots_recorded_ > kMaxSlotsRecorded) return;
    State& known = states_.try_emplace(at, state).first->second;
    known.written_locals |= state.written_locals;
    for (size_t i = 0; i < std::min(known.sources.size(), state.sources.size()); ++i) {
      if (known.sources[i] != state.sources[i]) known.sources[i] = kSeveralSources;
    }
  }

  // What pushed the slot that is `depth` below the top before instruction `at`.
  std::optional<Bytecode> source_of(uint32_t at, size_t depth) const {
    auto state = states_.find(at);
    if (state == states_.end() || depth >= state->second.sources.size()) return std::nullopt;
    uint32_t source = state->second.sources[state->second.sources.size() - 1 - depth];
    if (source == kSeveralSources) return std::nullopt;
    return decode(code_.bytes, source);
  }

  std::optional<std::string> expression(uint32_t user, int depth, int detail) {
    std::optional<Bytecode> source = source_of(user, depth);
    if (!source || detail == 0 || ++terms_ > kMaxTerms) return std::nullopt;
    switch (source->opcode) {
      using enum Opcode;
      case kIload:
      case kAload: return local_name(*source, states_.at(user));
      case kAconstNull: return "null";
      case kSipush: return std::to_string(source->operand);
      case kIaload:
      case kAaload:
        return fmt::format("{}[{}]", expression(source->at, 1, detail - 1).value_or("<array>"),
                           expression(source->at, 0, detail).value_or("..."));
      case kGetstatic:
        return fmt::format("{}.{}", short_class_name(member_of(*source).class_name), member_of(*source).name);
      case kGetfield: {
        std::optional<std::string> holder = expression(source->at, 0, detail - 1);
        return (holder ? *holder + '.' : "").append(member_of(*source).name);
      }
      case kInvokevirtual:
      case kInvokespecial:
      case kInvokestatic:
      case kInvokeinterface: return method_in_words(member_of(*source));
      default: return std::nullopt;
    }
  }

  std::optional<std::string_view> declared_name(const Bytecode& load) const {
    std::optional<std::string_view> found;
    for_each_attribute(file_.pool, code_.attributes, [&](std::string_view name, Bytes body) {
      if (name != "LocalVariableTable") return;
      ByteReader reader(body);
      for (int count = reader.u2(); count > 0 && !found; --count) {
        LocalVariable variable = read_local_variable(reader);
        bool in_scope = load.at >= variable.start && load.at - variable.start <= variable.length;
        if (in_scope && variable.slot == load.operand) found = file_.pool.utf8(variable.name);
      }
    });
    return found;
  }

  std::string local_name(const Bytecode& load, const State& state) const {
    if (std::optional<std::string_view> name = declared_name(load)) return std::string(*name);
    int local = load.operand;
    if (local < kLocalsTracked && (state.written_locals >> local & 1) == 0) {
      int end = (method_.access & kStatic) != 0 ? 0 : 1;
      if (local < end) return "this";
      int number = 1;
      for (std::string_view type : parameter_types(method_.descriptor)) {
        end += slot_count(basic_type(type));
        if (local < end) return fmt::format("<parameter{}>", number);
        ++number;
      }
    }
    return fmt::format("<local{}>", local);
  }

  const ClassFile& file_;
  const Member& method_;
  const Code& code_;
  std::map<uint32_t, State> states_;
  size_t slots_recorded_ = 0;
  int terms_ = 0;
};

}  // namespace

std::optional<std::string> helpful_null_message(const ClassFile& file, const Member& method, uint32_t bytecode_index) {
  std::optional<Code> code = file.code(method);
  if (!code || bytecode_index >= code->bytes.size()) return std::nullopt;
  return NullExplainer(file, method, *code).explain(bytecode_index);
}

}  // namespace tenure::classfile
