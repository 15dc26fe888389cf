#include "vm/flag.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <type_traits>

#include "gc/log/option_text.h"
#include "vm/usage_error.h"

namespace tenure::vm {
namespace {

constexpr std::string_view kSizeOperand = "<size>";

uint64_t whole_number_for(const Flag& flag, std::string_view value, std::string_view typed, uint64_t type_max) {
  bool is_size = flag.operand == kSizeOperand;
  std::optional<uint64_t> number = gc::log::parse_size(value);
  if (!number) {
    throw UsageError("Invalid {} in '{}'. Write a whole number{}.", is_size ? "size" : "value", typed,
                     is_size ? " of bytes, or one followed by k, m, g or t, as in 512m" : ", without a sign");
  }
  uint64_t max = std::min(flag.max, type_max);
  if ((*number < flag.min && !(flag.zero_means_default && *number == 0)) || *number > max) {
    auto text = [&](uint64_t bound) { return is_size ? size_text(bound) : std::to_string(bound); };
    throw UsageError("'{}' is out of range: {} must be from {} to {}.{}", typed, flag.names, text(flag.min), text(max),
                     is_size && *number < 8192 ? " A size without k, m or g is in bytes." : "");
  }
  return *number;
}

double percentage_from(std::string_view value, std::string_view typed) {
  double number = 0;
  auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  if (error != std::errc() || end != value.data() + value.size() || !(number >= 0 && number <= 100)) {
    throw UsageError("Invalid value in '{}'. Write a number from 0 to 100, as in 12.5.", typed);
  }
  return number;
}

}  // namespace

std::string Flag::spelling(std::string_view name) const {
  if (form == Form::kSwitch) return fmt::format("-XX:+{}", name);
  if (form == Form::kSetting) return fmt::format("-XX:{}=", name);
  return std::string(name);
}

void Flag::assign(std::string_view value, std::string_view typed) const {
  std::visit(
      [&]<typename Target>(const Target& field) {
        using Value = std::remove_pointer_t<Target>;
        if constexpr (std::is_same_v<Value, bool>) {
          *field = value != "-";
        } else if constexpr (std::is_same_v<Value, double>) {
          *field = percentage_from(value, typed);
        } else if constexpr (std::is_integral_v<Value>) {
          *field = static_cast<Value>(whole_number_for(*this, value, typed, std::numeric_limits<Value>::max()));
        }
      },
      effect);
}

std::string Flag::current_value() const {
  return std::visit(
      []<typename Target>(const Target& field) {
        if constexpr (std::is_pointer_v<Target>) return fmt::format("{}", *field);
        return std::string();
      },
      effect);
}

std::string_view Flag::type_name() const {
  if (std::holds_alternative<bool*>(effect)) return "bool";
  if (std::holds_alternative<int*>(effect)) return "int";
  if (std::holds_alternative<uint32_t*>(effect)) return "uint";
  if (std::holds_alternative<uint64_t*>(effect)) return operand == kSizeOperand ? "size_t" : "uintx";
  return std::holds_alternative<double*>(effect) ? "double" : "";
}

std::string size_text(uint64_t bytes) {
  for (int unit = 4; unit > 0; --unit) {
    uint64_t scale = uint64_t{1} << (10 * unit);
    if (bytes >= scale && bytes % scale == 0) return fmt::format("{}{}", bytes / scale, "kmgt"[unit - 1]);
  }
  return std::to_string(bytes);
}

}  // namespace tenure::vm
