#include <algorithm>

#include "classfile/bytecode.h"
#include "classfile/class_writer.h"
#include "classfile/descriptor.h"
#include "classfile/error.h"

namespace tenure::classfile {
namespace {

// Loads, stores and returns each come in the order int, long, float, double, reference.
Opcode typed_opcode(Opcode for_int, std::string_view type) {
  switch (basic_type(type)) {
    case BasicType::kLong: return for_int + 1;
    case BasicType::kFloat: return for_int + 2;
    case BasicType::kDouble: return for_int + 3;
    case BasicType::kReference: return for_int + 4;
    default: return for_int;
  }
}

}  // namespace

MethodWriter::MethodWriter(PoolWriter& pool, uint16_t access, std::string_view name, std::string_view descriptor)
    : pool_(pool),
      access_(access),
      name_(pool.utf8(name)),
      descriptor_(pool.utf8(descriptor)),
      max_locals_(parameter_slots(descriptor) + ((access & kStatic) != 0 ? 0 : 1)) {}

void MethodWriter::set_depth(int depth) {
  depth_ = depth;
  max_stack_ = std::max(max_stack_, depth);
}

void MethodWriter::emit(Opcode opcode, std::string_view descriptor) {
  code_.push_back(static_cast<uint8_t>(opcode));
  StackEffect effect = stack_effect({opcode, 0, 0, 0, 0}, descriptor);
  set_depth(depth_ - effect.popped + effect.pushed);
}

MethodWriter& MethodWriter::op(Opcode opcode) {
  emit(opcode);
  return *this;
}

MethodWriter& MethodWriter::op_with_u2(Opcode opcode, uint16_t operand, std::string_view descriptor) {
  emit(opcode, descriptor);
  append_u2(code_, operand);
  return *this;
}

MethodWriter& MethodWriter::push_int(int32_t value) {
  if (value >= -1 && value <= 5) return op(Opcode::kIconst0 + value);
  if (value == static_cast<int16_t>(value)) return op_with_u2(Opcode::kSipush, static_cast<uint16_t>(value));
  return push_number(Tag::kInteger, static_cast<uint32_t>(value));
}

MethodWriter& MethodWriter::push_string(std::string_view text) { return ldc(pool_.string(text)); }
MethodWriter& MethodWriter::push_class(std::string_view name) { return ldc(pool_.class_ref(name)); }

MethodWriter& MethodWriter::push_number(Tag tag, uint64_t bits) {
  uint16_t index = pool_.number(tag, bits);
  return tag == Tag::kLong || tag == Tag::kDouble ? op_with_u2(Opcode::kLdc2W, index) : ldc(index);
}

MethodWriter& MethodWriter::ldc(uint16_t index) { return op_with_u2(Opcode::kLdcW, index); }

MethodWriter& MethodWriter::load(std::string_view type, int local) {
  return local_op(typed_opcode(Opcode::kIload, type), local);
}

MethodWriter& MethodWriter::store(std::string_view type, int local) {
  return local_op(typed_opcode(Opcode::kIstore, type), local);
}

MethodWriter& MethodWriter::return_value(std::string_view type) {
  return op(type == "V" ? Opcode::kReturn : typed_opcode(Opcode::kIreturn, type));
}

MethodWriter& MethodWriter::local_op(Opcode opcode, int local) {
  max_locals_ = std::max(max_locals_, local + std::max({1, slots_of(pops(opcode)), slots_of(pushes(opcode))}));
  if (local > UINT8_MAX) return raw({static_cast<uint8_t>(Opcode::kWide)}).op_with_u2(opcode, local);
  return op(opcode).raw({static_cast<uint8_t>(local)});
}

MethodWriter& MethodWriter::class_op(Opcode opcode, std::string_view name) {
  return op_with_u2(opcode, pool_.class_ref(name));
}

MethodWriter& MethodWriter::field(Opcode opcode, std::string_view class_name, std::string_view name,
                                  std::string_view descriptor) {
  return op_with_u2(opcode, pool_.member(Tag::kFieldref, class_name, name, descriptor), descriptor);
}

MethodWriter& MethodWriter::invoke(Opcode opcode, std::string_view class_name, std::string_view name,
                                   std::string_view descriptor, bool in_interface) {
  bool counted = opcode == Opcode::kInvokeinterface;
  Tag tag = counted || in_interface ? Tag::kInterfaceMethodref : Tag::kMethodref;
  op_with_u2(opcode, pool_.member(tag, class_name, name, descriptor), descriptor);
  return counted ? raw({static_cast<uint8_t>(1 + parameter_slots(descriptor)), 0}) : *this;
}

MethodWriter::Label MethodWriter::new_label() {
  places_.emplace_back();
  return static_cast<Label>(places_.size() - 1);
}

MethodWriter& MethodWriter::bind(Label label) {
  place(label).at = code_.size();
  set_depth(place(label).depth.value_or(depth_));
  return *this;
}

MethodWriter& MethodWriter::branch(Opcode opcode, Label target) {
  jumps_.push_back({static_cast<uint32_t>(code_.size()), target});
  op_with_u2(opcode, 0);
  place(target).depth = depth_;
  if (opcode == Opcode::kJsr) --depth_;  // The subroutine takes the return address.
  return *this;
}

MethodWriter& MethodWriter::handler(Label start, Label end, Label entry, std::string_view catch_class) {
  handlers_.push_back({start, end, entry, catch_class.empty() ? uint16_t{0} : pool_.class_ref(catch_class)});
  place(entry).depth = 1;
  return *this;
}

MethodWriter& MethodWriter::raw(const std::vector<uint8_t>& bytes, int stack_change) {
  append_bytes(code_, bytes);
  set_depth(depth_ + stack_change);
  return *this;
}

MethodWriter& MethodWriter::limits(uint16_t max_stack, uint16_t max_locals) {
  limits_ = {max_stack, max_locals};
  return *this;
}

MethodWriter& MethodWriter::attribute(std::string_view name, const std::vector<uint8_t>& body) {
  attributes_.add_attribute(pool_.utf8(name), body);
  return *this;
}

MethodWriter& MethodWriter::code_attribute(std::string_view name, const std::vector<uint8_t>& body) {
  code_attributes_.add_attribute(pool_.utf8(name), body);
  return *this;
}

uint32_t MethodWriter::position(Label label) {
  std::optional<uint32_t> at = place(label).at;
  if (!at) format_error("Label {} was never bound", static_cast<uint32_t>(label));
  return *at;
}

std::vector<uint8_t> MethodWriter::finish_code() {
  if (code_.size() > UINT16_MAX) format_error("A method of {} bytes does not fit a class file", code_.size());
  for (auto [at, target] : jumps_) {
    auto offset = static_cast<int32_t>(position(target) - at);
    if (offset != static_cast<int16_t>(offset)) format_error("A branch of {} bytes is too long", offset);
    store_u2(&code_[at + 1], offset);
  }
  std::vector<uint8_t> body;
  append_u2(body, limits_ ? limits_->first : max_stack_);
  append_u2(body, limits_ ? limits_->second : max_locals_);
  append_u4(body, code_.size());
  append_bytes(body, code_);
  append_u2(body, handlers_.size());
  for (const Handler& handler : handlers_) {
    for (Label label : {handler.start, handler.end, handler.entry}) append_u2(body, position(label));
    append_u2(body, handler.catch_type);
  }
  code_attributes_.write_to(body);
  return body;
}

void MethodWriter::write_to(std::vector<uint8_t>& out) {
  for (uint16_t item : {access_, name_, descriptor_}) append_u2(out, item);
  TableWriter attributes = attributes_;
  if (!code_.empty()) attributes.add_attribute(pool_.utf8("Code"), finish_code());
  attributes.write_to(out);
}

}  // namespace tenure::classfile
