#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "classfile/class_file.h"
#include "classfile/opcodes.h"

// Writes class files:
//
//   ClassWriter writer("Twice");
//   writer.method(kPublic | kStatic, "of", "(I)I").load("I", 0).push_int(2).op(Opcode::kImul).return_value("I");
//   std::vector<uint8_t> bytes = writer.finish();
//
// It writes what it is told to, legal or not, and no stack maps. All text is modified UTF-8. Throws Error when
// something does not fit the format.

namespace tenure::classfile {

// Each function gives the index of an entry, and adds the entry if it is new.
class PoolWriter {
 public:
  uint16_t utf8(std::string_view text);
  uint16_t class_ref(std::string_view name);
  uint16_t string(std::string_view text);
  uint16_t number(Tag tag, uint64_t bits);  // The inverse of ConstantPool::bits.
  uint16_t name_and_type(std::string_view name, std::string_view descriptor);
  uint16_t member(Tag tag, std::string_view class_name, std::string_view name, std::string_view descriptor);
  uint16_t method_handle(ReferenceKind kind, uint16_t member_index);
  uint16_t dynamic(Tag tag, uint16_t bootstrap_index, std::string_view name, std::string_view descriptor);

  void write_to(std::vector<uint8_t>& out) const;

 private:
  uint16_t links(Tag tag, std::initializer_list<uint16_t> indexes);
  uint16_t intern(const std::vector<uint8_t>& entry, uint32_t width = 1);

  std::unordered_map<std::string, uint16_t> indexes_;
  std::vector<uint8_t> bytes_;
  uint32_t count_ = 1;
};

// A count, then that many encoded items: the shape of most of a class file.
struct TableWriter {
  std::vector<uint8_t>& add() {
    ++count;
    return items;
  }
  void add_attribute(uint16_t name, const std::vector<uint8_t>& body);
  void write_to(std::vector<uint8_t>& out) const;

  size_t count = 0;
  std::vector<uint8_t> items;
};

// A method and its code. One that is given no instructions gets no Code attribute.
class MethodWriter {
 public:
  enum class Label : uint32_t {};

  MethodWriter(PoolWriter& pool, uint16_t access, std::string_view name, std::string_view descriptor);

  MethodWriter& op(Opcode opcode);  // One without operands.
  MethodWriter& push_int(int32_t value);
  MethodWriter& push_string(std::string_view text);
  MethodWriter& push_class(std::string_view name);
  MethodWriter& push_number(Tag tag, uint64_t bits);
  MethodWriter& ldc(uint16_t index);  // Of a one-slot constant.

  // `type` is a field descriptor, or "V" for return_value.
  MethodWriter& load(std::string_view type, int local);
  MethodWriter& store(std::string_view type, int local);
  MethodWriter& return_value(std::string_view type);
  MethodWriter& local_op(Opcode opcode, int local);  // A load, a store or ret.

  MethodWriter& class_op(Opcode opcode, std::string_view name);  // new, anewarray, checkcast or instanceof.
  MethodWriter& field(Opcode opcode, std::string_view class_name, std::string_view name, std::string_view descriptor);
  // `in_interface` is for invokestatic and invokespecial; invokeinterface implies it.
  MethodWriter& invoke(Opcode opcode, std::string_view class_name, std::string_view name, std::string_view descriptor,
                       bool in_interface = false);

  Label new_label();
  MethodWriter& bind(Label label);
  MethodWriter& branch(Opcode opcode, Label target);  // With a 16-bit offset; jsr too.
  // Call this before binding `entry`. An empty `catch_class` catches everything.
  MethodWriter& handler(Label start, Label end, Label entry, std::string_view catch_class = {});

  MethodWriter& raw(const std::vector<uint8_t>& bytes, int stack_change = 0);
  MethodWriter& limits(uint16_t max_stack, uint16_t max_locals);  // In place of the computed ones.
  MethodWriter& attribute(std::string_view name, const std::vector<uint8_t>& body);
  MethodWriter& code_attribute(std::string_view name, const std::vector<uint8_t>& body);

  void write_to(std::vector<uint8_t>& out);

 private:
  struct Place {
    std::optional<uint32_t> at;
    std::optional<int> depth;  // Of the stack, once something is known to lead here.
  };
  struct Jump {
    uint32_t at;
    Label target;
  };
  struct Handler {
    Label start, end, entry;
    uint16_t catch_type;
  };

  MethodWriter& op_with_u2(Opcode opcode, uint16_t operand, std::string_view descriptor = {});
  void emit(Opcode opcode, std::string_view descriptor = {});
  void set_depth(int depth);
  Place& place(Label label) { return places_[static_cast<size_t>(label)]; }
  uint32_t position(Label label);
  std::vector<uint8_t> finish_code();

  PoolWriter& pool_;
  uint16_t access_, name_, descriptor_;
  std::vector<uint8_t> code_;
  int depth_ = 0, max_stack_ = 0, max_locals_;
  std::optional<std::pair<uint16_t, uint16_t>> limits_;
  std::vector<Place> places_;
  std::vector<Jump> jumps_;
  std::vector<Handler> handlers_;
  TableWriter attributes_, code_attributes_;
};

class ClassWriter {
 public:
  explicit ClassWriter(std::string_view name, std::string_view super_name = "java/lang/Object",
                       uint16_t access = kPublic | kSuper, uint16_t major_version = 61);
  ClassWriter(const ClassWriter&) = delete;
  ClassWriter& operator=(const ClassWriter&) = delete;

  PoolWriter& pool() { return pool_; }
  ClassWriter& implements(std::string_view interface_name);
  ClassWriter& field(uint16_t access, std::string_view name, std::string_view descriptor, uint16_t constant_value = 0);
  ClassWriter& attribute(std::string_view name, const std::vector<uint8_t>& body);
  MethodWriter& method(uint16_t access, std::string_view name, std::string_view descriptor);  // Lives as long as this.

  std::vector<uint8_t> finish();

 private:
  PoolWriter pool_;
  uint16_t major_version_, access_, this_class_, super_class_;
  TableWriter interfaces_, fields_, attributes_;
  std::deque<MethodWriter> methods_;
};

}  // namespace tenure::classfile
