#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "classfile/constant_pool.h"

namespace tenure::classfile {

using Bytes = std::span<const uint8_t>;

// The major versions at which the format changed.
enum Version : uint16_t {
  kJava1 = 45,
  kJava4 = 48,
  kJava5 = 49,
  kJava6 = 50,
  kJava7 = 51,
  kJava8 = 52,
  kJava9 = 53,
  kJava11 = 55,
  kJava12 = 56,
  kJava16 = 60,
  kJava17 = 61,
};

// JVMS tables 4.1-B, 4.5-A and 4.6-A.
enum Access : uint16_t {
  kPublic = 0x1,
  kPrivate = 0x2,
  kProtected = 0x4,
  kStatic = 0x8,
  kFinal = 0x10,
  kSuper = 0x20,
  kSynchronized = 0x20,
  kVolatile = 0x40,
  kBridge = 0x40,
  kTransient = 0x80,
  kVarargs = 0x80,
  kNative = 0x100,
  kInterface = 0x200,
  kAbstract = 0x400,
  kStrict = 0x800,
  kSynthetic = 0x1000,
  kAnnotation = 0x2000,
  kEnum = 0x4000,
  kModule = 0x8000,
};

// A field, a method or a record component. Attributes stay undecoded until someone asks: most never are.
struct Member {
  uint16_t access = 0;
  std::string_view name, descriptor;
  Bytes attributes;  // From attributes_count onwards.
};

struct ExceptionHandler {
  uint32_t start, end, handler;
  uint16_t catch_type;  // 0 catches everything.
};

// JVMS 4.7.3.
struct Code {
  uint16_t max_stack = 0, max_locals = 0;
  Bytes bytes;
  std::vector<ExceptionHandler> handlers;
  Bytes attributes;
};

struct BootstrapMethod {
  uint16_t method_handle;
  std::vector<uint16_t> arguments;
};

struct InnerClass {
  uint16_t inner_class, outer_class, simple_name, access;  // Pool indexes may be 0.
};

struct EnclosingMethod {
  uint16_t class_index, name_and_type;  // The second may be 0.
};

// A checked class description. Every view in it points into `bytes`.
struct ClassFile {
  std::vector<uint8_t> bytes;
  uint16_t minor_version = 0, major_version = 0;
  ConstantPool pool;
  uint16_t access = 0;
  uint16_t this_class = 0;
  std::string_view name, super_name;  // The second is empty for java/lang/Object.
  std::vector<std::string_view> interfaces;
  std::vector<Member> fields, methods;
  Bytes attributes;

  std::string_view source_file;
  std::vector<BootstrapMethod> bootstrap_methods;
  std::vector<InnerClass> inner_classes;
  std::optional<EnclosingMethod> enclosing_method;
  uint16_t nest_host = 0;
  std::vector<uint16_t> nest_members;
  std::optional<std::vector<uint16_t>> permitted_subclasses;
  std::optional<std::vector<Member>> record_components;

  // The body of the first attribute called `name` in a table of this class. An attribute that is newer
  // than the class's version counts as absent.
  std::optional<Bytes> attribute(Bytes table, std::string_view name) const;
  std::optional<Code> code(const Member& method) const;
  int line_number(const Code& code, uint32_t bytecode_index) const;  // -1 when unknown.
  // Whether RuntimeVisibleAnnotations holds one of this type, given as a descriptor.
  bool has_annotation(Bytes table, std::string_view type) const;
};

// Bounds are checked either way. The JDK's own classes skip the checks of pool links, names, descriptors and flags.
enum class Trust { kUntrusted, kTrusted };

// JVMS 4.8. Throws Error. `expected_name` is for messages, until the file has given its own; it may be empty.
std::unique_ptr<ClassFile> parse(std::vector<uint8_t> bytes, std::string_view expected_name, Trust trust,
                                 uint16_t newest_version = kJava17);

}  // namespace tenure::classfile
