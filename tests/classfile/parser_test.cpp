#include "classfile/class_writer.h"
#include "classfile/descriptor.h"
#include "classfile/modified_utf8.h"
#include "tests/classfile/verdict.h"

namespace tenure::classfile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<uint8_t> u2s(std::initializer_list<uint16_t> items) {
  std::vector<uint8_t> bytes;
  for (uint16_t item : items) append_u2(bytes, item);
  return bytes;
}

std::string parse_verdict(const std::vector<uint8_t>& bytes, Trust trust = Trust::kUntrusted) {
  return verdict_of([&] { parse(bytes, "Expected", trust); });
}

std::string parse_verdict(const std::function<void(ClassWriter&)>& forge, uint16_t version = kJava17) {
  ClassWriter writer("Forged", kObjectName, kPublic, version);
  forge(writer);
  return parse_verdict(writer.finish());
}

std::vector<uint8_t> sample_class() {
  ClassWriter writer("a/Sample");
  PoolWriter& pool = writer.pool();
  writer.implements("java/lang/Runnable").attribute("SourceFile", u2s({pool.utf8("Sample.java")}));
  writer.field(kStatic, "big", "J", pool.number(Tag::kLong, 0x123456789A));
  MethodWriter& twice = writer.method(kStatic, "twice", "(J)J");
  twice.load("J", 0).op(Opcode::kDup2).op(Opcode::kLadd).return_value("J");
  twice.code_attribute("LineNumberTable", u2s({2, 3, 11, 0, 10}));
  twice.attribute("RuntimeVisibleAnnotations", u2s({2, pool.utf8("LFirst;"), 0, pool.utf8("LSecond;"), 0}));
  return writer.finish();
}

TEST(Parser, ReadsBackWhatTheWriterWrote) {
  auto file = parse(sample_class(), "", Trust::kUntrusted);
  EXPECT_EQ(file->name, "a/Sample");
  EXPECT_EQ(file->super_name, kObjectName);
  EXPECT_THAT(file->interfaces, ElementsAre("java/lang/Runnable"));
  EXPECT_EQ(file->source_file, "Sample.java");
  Bytes constant = file->attribute(file->fields.at(0).attributes, "ConstantValue").value_or(Bytes());
  ASSERT_EQ(constant.size(), 2);
  EXPECT_EQ(file->pool.bits(load_u2(constant.data())), 0x123456789A);

  const Member& twice = file->methods.at(0);
  Code code = file->code(twice).value_or(Code());
  EXPECT_EQ(code.max_stack, 4);
  EXPECT_EQ(code.max_locals, 2);
  EXPECT_EQ(file->line_number(code, 2), 10);
  EXPECT_EQ(file->line_number(code, 4), 11);
  EXPECT_TRUE(file->has_annotation(twice.attributes, "LSecond;"));
  EXPECT_FALSE(file->has_annotation(twice.attributes, "LThird;"));
}

TEST(Parser, RefusesEveryTruncationAndExtraBytes) {
  std::vector<uint8_t> bytes = sample_class();
  bytes.push_back(0);
  EXPECT_THAT(parse_verdict(bytes), HasSubstr("Extra bytes"));
  for (bytes.pop_back(); !bytes.empty();) {
    bytes.pop_back();
    EXPECT_THAT(parse_verdict(bytes, Trust::kTrusted), StartsWith("ClassFormat: Truncated")) << bytes.size();
  }
}

TEST(Parser, TakesOnlyKnownVersions) {
  auto nothing = [](ClassWriter&) {};
  EXPECT_EQ(parse_verdict(nothing, 45), "ok");
  EXPECT_THAT(parse_verdict(nothing, 44), StartsWith("UnsupportedClassVersion"));
  EXPECT_THAT(parse_verdict(nothing, 62), HasSubstr("Expected has been compiled by a more recent version"));
  std::vector<uint8_t> preview = sample_class();
  store_u2(&preview[4], 0xFFFF);
  EXPECT_THAT(parse_verdict(preview), HasSubstr("preview features"));
}

TEST(Parser, NamesTheClassAndTheBrokenRule) {
  const std::pair<const char*, std::function<void(ClassWriter&)>> cases[] = {
      {"Illegal class name", [](auto& w) { w.pool().class_ref("a//B"); }},
      {"Illegal class name", [](auto& w) { w.pool().class_ref(std::string(256, '[') + "I"); }},
      {"Illegal UTF8", [](auto& w) { w.pool().utf8("\xC1\x81"); }},
      {"expected Fieldref", [](auto& w) { w.pool().method_handle(ReferenceKind::kGetField, 1); }},
      {"Missing bootstrap method", [](auto& w) { w.pool().dynamic(Tag::kInvokeDynamic, 0, "run", "()V"); }},
      {"illegal signature", [](auto& w) { w.field(0, "f", "L;"); }},
      {"illegal signature", [](auto& w) { w.pool().member(Tag::kMethodref, "A", "<init>", "()I"); }},
      {"Illegal modifiers 0x3 for field f", [](auto& w) { w.field(kPublic | kPrivate, "f", "I"); }},
      {"Duplicate field", [](auto& w) { w.field(0, "f", "I").field(0, "f", "I"); }},
      {"Duplicate interface", [](auto& w) { w.implements("A").implements("A"); }},
      {"expected Integer", [](auto& w) { w.field(kStatic, "f", "I", w.pool().string("text")); }},
      {"Absent Code attribute for method m", [](auto& w) { w.method(0, "m", "()V"); }},
      {"Too many arguments", [](auto& w) { w.method(kNative, "m", "(" + std::string(255, 'I') + ")V"); }},
      {"can't fit", [](auto& w) { w.method(0, "m", "(J)V").op(Opcode::kReturn).limits(0, 2); }},
      {"expected Class",
       [](auto& w) {
         w.method(kNative, "m", "()V").attribute("Exceptions", u2s({1, 1}));
       }},
      {"expected Utf8", [](auto& w) { w.attribute("Signature", u2s({999})); }},
      {"Multiple 'SourceFile'", [](auto& w) { w.attribute("SourceFile", u2s({1})).attribute("SourceFile", u2s({1})); }},
  };
  for (const auto& [cause, forge] : cases) {
    EXPECT_THAT(parse_verdict(forge), AllOf(StartsWith("ClassFormat"), HasSubstr(cause), HasSubstr("in class file")));
  }
}

TEST(Parser, HidesWhatItDidNotCheck) {
  ClassWriter writer("Old", kObjectName, kPublic, kJava4);
  writer.attribute("Signature", u2s({999}));
  writer.method(kNative, "m", "(I)V").attribute("MethodParameters", {1, 9, 9, 0, 16});
  auto file = parse(writer.finish(), "", Trust::kUntrusted);
  EXPECT_FALSE(file->attribute(file->attributes, "Signature"));
  Bytes parameters = file->attribute(file->methods.at(0).attributes, "MethodParameters").value_or(Bytes());
  EXPECT_THAT(std::vector(parameters.begin(), parameters.end()), ElementsAre(1, 0, 0, 0, 16));
}

TEST(Descriptor, SplitsMethodsEvenWhenAClassNameHoldsABracket) {
  constexpr std::string_view kDescriptor = "(J[[DLa)b;)[La/C;";
  EXPECT_THAT(parameter_types(kDescriptor), ElementsAre("J", "[[D", "La)b;"));
  EXPECT_EQ(parameter_slots(kDescriptor), 4);
  EXPECT_EQ(source_type_name(return_type(kDescriptor)), "a.C[]");
}

TEST(ModifiedUtf8, RoundTripsEveryCodeUnit) {
  std::u16string all;
  for (int unit = 0; unit <= 0xFFFF; ++unit) all += static_cast<char16_t>(unit);
  std::string bytes = to_modified_utf8(all);
  EXPECT_THAT(bytes, StartsWith("\xC0\x80\x01"));
  EXPECT_EQ(bytes.size(), modified_utf8_length(all));
  EXPECT_TRUE(is_modified_utf8(bytes));
  EXPECT_TRUE(to_utf16(bytes) == all);
}

TEST(ModifiedUtf8, DecodesMoreThanItCallsValid) {
  EXPECT_TRUE(to_utf16("\xF0\x9F\x98\x80\xE9") == u"\U0001F600\u00E9");
  for (std::string_view bad : {"\xF0\x9F\x98\x80", "\xE9", "\x80", "\xE2\x82"})
    EXPECT_FALSE(is_modified_utf8(bad, true));
  EXPECT_FALSE(is_modified_utf8(std::string(1, '\0')));
}

}  // namespace
}  // namespace tenure::classfile
