#include "classfile/bytecode.h"

#include "classfile/class_writer.h"
#include "classfile/null_message.h"
#include "classfile/subroutines.h"
#include "tests/classfile/verdict.h"

namespace tenure::classfile {
namespace {

using enum Opcode;
using testing::HasSubstr;

constexpr uint8_t byte(Opcode opcode) { return static_cast<uint8_t>(opcode); }

// Each instruction as "mnemonic operand operand2", without zeros at the end.
std::string listing(const std::vector<uint8_t>& code) {
  std::string text;
  for (uint32_t at = 0; at < code.size(); at = decode(code, at).next) {
    Bytecode bytecode = decode(code, at);
    text += mnemonic(bytecode.opcode);
    if (bytecode.operand != 0) text += fmt::format(" {}", bytecode.operand);
    if (bytecode.operand2 != 0) text += fmt::format(" {}", bytecode.operand2);
    text += "; ";
  }
  return text;
}

TEST(Decode, FoldsShortAndWideForms) {
  EXPECT_EQ(listing({byte(kIconstM1), byte(kBipush), 0x80, byte(kDstore3), byte(kLdcW), 1, 0}),
            "sipush -1; sipush -128; dstore 3; ldc 256; ");
  EXPECT_EQ(listing({byte(kWide), byte(kIinc), 1, 1, 0xFF, 0xFE, byte(kGotoW), 0xFF, 0xFF, 0xFF, 0xFB}),
            "iinc 257 -2; goto 1; ");
}

TEST(Decode, ReadsAPaddedSwitchAndRefusesEveryTruncation) {
  std::vector<uint8_t> code{byte(kNop), byte(kTableswitch), 0, 0};
  for (int item : {30, -1, 0, 10, 20}) append_u4(code, item);
  Switch table = decode_switch(code, 1);
  EXPECT_EQ(table.default_target, 31);
  ASSERT_EQ(table.size(), 2);
  EXPECT_EQ(table.key(0), -1);
  EXPECT_EQ(table.target(1), 21);
  while (code.size() > 1) {
    code.pop_back();
    EXPECT_THAT(verdict_of([&] { decode(code, 1); }), HasSubstr("past the end"));
  }
}

TEST(Subroutines, EachCallGetsItsOwnCopyAndItsOwnHandlers) {
  std::vector<uint8_t> bytes{byte(kJsr),     0,          7, byte(kJsr),   0, 4, byte(kReturn),
                             byte(kAstore1), byte(kRet), 1, byte(kAthrow)};
  FlatCode flat = inline_subroutines({1, 2, bytes, {{7, 8, 10, 0}}, {}});
  EXPECT_EQ(listing(flat.bytes),
            "aconst_null; goto 13; aconst_null; goto 20; return; "
            "astore 1; goto 6; athrow; "
            "astore 1; goto 12; athrow; ");
  EXPECT_EQ(flat.original_index.at(20), 7);
  ASSERT_EQ(flat.handlers.size(), 2);
  EXPECT_EQ(flat.handlers[1].start, 20);
  EXPECT_EQ(flat.handlers[1].handler, 26);
}

TEST(Subroutines, RefusesAnExponentialNumberOfCopies) {
  std::vector<uint8_t> bytes;
  for (int level = 0; level < 40; ++level) {
    bytes.insert(bytes.end(), {byte(kJsr), 0, 7, byte(kJsr), 0, 4, byte(kReturn)});
  }
  bytes.push_back(byte(kReturn));
  EXPECT_THAT(verdict_of([&] { inline_subroutines({1, 1, bytes, {}, {}}); }), HasSubstr("too deeply nested"));
}

// The message for the last instruction that has one, in an instance method (JLNode;)V.
std::string null_message(const std::function<void(MethodWriter&, PoolWriter&)>& write) {
  ClassWriter writer("Node");
  write(writer.method(0, "m", "(JLNode;)V"), writer.pool());
  auto file = parse(writer.finish(), "", Trust::kUntrusted);
  Bytes code = file->code(file->methods[0]).value_or(Code()).bytes;
  std::string message = "none";
  for (uint32_t at = 0; at < code.size(); at = decode(code, at).next) {
    message = helpful_null_message(*file, file->methods[0], at).value_or(message);
  }
  return message;
}

TEST(NullMessage, NamesLocalsByWhatIsKnownOfThem) {
  EXPECT_EQ(null_message([](auto& m, auto&) { m.load("L", 3).op(kAthrow); }),
            R"(Cannot throw exception because "<parameter2>" is null)");
  EXPECT_EQ(null_message([](auto& m, auto&) { m.op(kAconstNull).store("L", 3).load("L", 3).op(kMonitorenter); }),
            R"(Cannot enter synchronized block because "<local3>" is null)");
  EXPECT_EQ(null_message([](auto& m, auto& pool) {
              std::vector<uint8_t> table;
              for (int item : {1, 0, 2, int{pool.utf8("node")}, int{pool.utf8("LNode;")}, 3}) append_u2(table, item);
              m.load("L", 3).field(kGetfield, "Node", "size", "I").code_attribute("LocalVariableTable", table);
            }),
            R"(Cannot read field "size" because "node" is null)");
}

TEST(NullMessage, RebuildsTheExpression) {
  EXPECT_EQ(null_message([](auto& m, auto&) {
              m.load("L", 0).field(kGetfield, "Node", "rows", "[[J").push_int(300).op(kAaload);
              m.push_int(0).load("J", 1).op(kLastore);
            }),
            R"(Cannot store to long array because "this.rows[300]" is null)");
  EXPECT_EQ(null_message([](auto& m, auto&) {
              m.invoke(kInvokestatic, "a/B", "get", "()Ljava/lang/Object;").class_op(kCheckcast, "java/lang/String");
              m.op(kDup).invoke(kInvokevirtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
            }),
            R"x(Cannot invoke "String.equals(Object)" because the return value of "a.B.get()" is null)x");
}

TEST(NullMessage, SaysNoMoreThanItKnows) {
  EXPECT_EQ(null_message([](auto& m, auto&) {
              auto join = m.new_label();
              m.load("L", 3).op(kDup).branch(kIfnull, join).op(kPop).load("L", 0).bind(join).op(kArraylength);
            }),
            "Cannot read the array length");
  EXPECT_EQ(null_message([](auto& m, auto&) { m.class_op(kNew, "E").invoke(kInvokespecial, "E", "<init>", "()V"); }),
            "none");
}

}  // namespace
}  // namespace tenure::classfile
