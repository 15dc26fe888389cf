#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace tenure::classfile {

// Every instruction of JVMS 6.5, in numerical order: name, mnemonic, operand format, types popped, types pushed.
// Types are listed deepest first: I int, J long, F float, D double, A reference or return address. "?" means that they
// depend on the operand or on what the stack holds.
#define TENURE_OPCODES(X)                                     \
  X(kNop, "nop", kNone, "", "")                               \
  X(kAconstNull, "aconst_null", kNone, "", "A")               \
  X(kIconstM1, "iconst_m1", kNone, "", "I")                   \
  X(kIconst0, "iconst_0", kNone, "", "I")                     \
  X(kIconst1, "iconst_1", kNone, "", "I")                     \
  X(kIconst2, "iconst_2", kNone, "", "I")                     \
  X(kIconst3, "iconst_3", kNone, "", "I")                     \
  X(kIconst4, "iconst_4", kNone, "", "I")                     \
  X(kIconst5, "iconst_5", kNone, "", "I")                     \
  X(kLconst0, "lconst_0", kNone, "", "J")                     \
  X(kLconst1, "lconst_1", kNone, "", "J")                     \
  X(kFconst0, "fconst_0", kNone, "", "F")                     \
  X(kFconst1, "fconst_1", kNone, "", "F")                     \
  X(kFconst2, "fconst_2", kNone, "", "F")                     \
  X(kDconst0, "dconst_0", kNone, "", "D")                     \
  X(kDconst1, "dconst_1", kNone, "", "D")                     \
  X(kBipush, "bipush", kInt8, "", "I")                        \
  X(kSipush, "sipush", kInt16, "", "I")                       \
  X(kLdc, "ldc", kIndex8, "?", "?")                           \
  X(kLdcW, "ldc_w", kIndex16, "?", "?")                       \
  X(kLdc2W, "ldc2_w", kIndex16, "?", "?")                     \
  X(kIload, "iload", kLocal, "", "I")                         \
  X(kLload, "lload", kLocal, "", "J")                         \
  X(kFload, "fload", kLocal, "", "F")                         \
  X(kDload, "dload", kLocal, "", "D")                         \
  X(kAload, "aload", kLocal, "", "A")                         \
  X(kIload0, "iload_0", kNone, "", "I")                       \
  X(kIload1, "iload_1", kNone, "", "I")                       \
  X(kIload2, "iload_2", kNone, "", "I")                       \
  X(kIload3, "iload_3", kNone, "", "I")                       \
  X(kLload0, "lload_0", kNone, "", "J")                       \
  X(kLload1, "lload_1", kNone, "", "J")                       \
  X(kLload2, "lload_2", kNone, "", "J")                       \
  X(kLload3, "lload_3", kNone, "", "J")                       \
  X(kFload0, "fload_0", kNone, "", "F")                       \
  X(kFload1, "fload_1", kNone, "", "F")                       \
  X(kFload2, "fload_2", kNone, "", "F")                       \
  X(kFload3, "fload_3", kNone, "", "F")                       \
  X(kDload0, "dload_0", kNone, "", "D")                       \
  X(kDload1, "dload_1", kNone, "", "D")                       \
  X(kDload2, "dload_2", kNone, "", "D")                       \
  X(kDload3, "dload_3", kNone, "", "D")                       \
  X(kAload0, "aload_0", kNone, "", "A")                       \
  X(kAload1, "aload_1", kNone, "", "A")                       \
  X(kAload2, "aload_2", kNone, "", "A")                       \
  X(kAload3, "aload_3", kNone, "", "A")                       \
  X(kIaload, "iaload", kNone, "AI", "I")                      \
  X(kLaload, "laload", kNone, "AI", "J")                      \
  X(kFaload, "faload", kNone, "AI", "F")                      \
  X(kDaload, "daload", kNone, "AI", "D")                      \
  X(kAaload, "aaload", kNone, "AI", "A")                      \
  X(kBaload, "baload", kNone, "AI", "I")                      \
  X(kCaload, "caload", kNone, "AI", "I")                      \
  X(kSaload, "saload", kNone, "AI", "I")                      \
  X(kIstore, "istore", kLocal, "I", "")                       \
  X(kLstore, "lstore", kLocal, "J", "")                       \
  X(kFstore, "fstore", kLocal, "F", "")                       \
  X(kDstore, "dstore", kLocal, "D", "")                       \
  X(kAstore, "astore", kLocal, "A", "")                       \
  X(kIstore0, "istore_0", kNone, "I", "")                     \
  X(kIstore1, "istore_1", kNone, "I", "")                     \
  X(kIstore2, "istore_2", kNone, "I", "")                     \
  X(kIstore3, "istore_3", kNone, "I", "")                     \
  X(kLstore0, "lstore_0", kNone, "J", "")                     \
  X(kLstore1, "lstore_1", kNone, "J", "")                     \
  X(kLstore2, "lstore_2", kNone, "J", "")                     \
  X(kLstore3, "lstore_3", kNone, "J", "")                     \
  X(kFstore0, "fstore_0", kNone, "F", "")                     \
  X(kFstore1, "fstore_1", kNone, "F", "")                     \
  X(kFstore2, "fstore_2", kNone, "F", "")                     \
  X(kFstore3, "fstore_3", kNone, "F", "")                     \
  X(kDstore0, "dstore_0", kNone, "D", "")                     \
  X(kDstore1, "dstore_1", kNone, "D", "")                     \
  X(kDstore2, "dstore_2", kNone, "D", "")                     \
  X(kDstore3, "dstore_3", kNone, "D", "")                     \
  X(kAstore0, "astore_0", kNone, "A", "")                     \
  X(kAstore1, "astore_1", kNone, "A", "")                     \
  X(kAstore2, "astore_2", kNone, "A", "")                     \
  X(kAstore3, "astore_3", kNone, "A", "")                     \
  X(kIastore, "iastore", kNone, "AII", "")                    \
  X(kLastore, "lastore", kNone, "AIJ", "")                    \
  X(kFastore, "fastore", kNone, "AIF", "")                    \
  X(kDastore, "dastore", kNone, "AID", "")                    \
  X(kAastore, "aastore", kNone, "AIA", "")                    \
  X(kBastore, "bastore", kNone, "AII", "")                    \
  X(kCastore, "castore", kNone, "AII", "")                    \
  X(kSastore, "sastore", kNone, "AII", "")                    \
  X(kPop, "pop", kNone, "?", "?")                             \
  X(kPop2, "pop2", kNone, "?", "?")                           \
  X(kDup, "dup", kNone, "?", "?")                             \
  X(kDupX1, "dup_x1", kNone, "?", "?")                        \
  X(kDupX2, "dup_x2", kNone, "?", "?")                        \
  X(kDup2, "dup2", kNone, "?", "?")                           \
  X(kDup2X1, "dup2_x1", kNone, "?", "?")                      \
  X(kDup2X2, "dup2_x2", kNone, "?", "?")                      \
  X(kSwap, "swap", kNone, "?", "?")                           \
  X(kIadd, "iadd", kNone, "II", "I")                          \
  X(kLadd, "ladd", kNone, "JJ", "J")                          \
  X(kFadd, "fadd", kNone, "FF", "F")                          \
  X(kDadd, "dadd", kNone, "DD", "D")                          \
  X(kIsub, "isub", kNone, "II", "I")                          \
  X(kLsub, "lsub", kNone, "JJ", "J")                          \
  X(kFsub, "fsub", kNone, "FF", "F")                          \
  X(kDsub, "dsub", kNone, "DD", "D")                          \
  X(kImul, "imul", kNone, "II", "I")                          \
  X(kLmul, "lmul", kNone, "JJ", "J")                          \
  X(kFmul, "fmul", kNone, "FF", "F")                          \
  X(kDmul, "dmul", kNone, "DD", "D")                          \
  X(kIdiv, "idiv", kNone, "II", "I")                          \
  X(kLdiv, "ldiv", kNone, "JJ", "J")                          \
  X(kFdiv, "fdiv", kNone, "FF", "F")                          \
  X(kDdiv, "ddiv", kNone, "DD", "D")                          \
  X(kIrem, "irem", kNone, "II", "I")                          \
  X(kLrem, "lrem", kNone, "JJ", "J")                          \
  X(kFrem, "frem", kNone, "FF", "F")                          \
  X(kDrem, "drem", kNone, "DD", "D")                          \
  X(kIneg, "ineg", kNone, "I", "I")                           \
  X(kLneg, "lneg", kNone, "J", "J")                           \
  X(kFneg, "fneg", kNone, "F", "F")                           \
  X(kDneg, "dneg", kNone, "D", "D")                           \
  X(kIshl, "ishl", kNone, "II", "I")                          \
  X(kLshl, "lshl", kNone, "JI", "J")                          \
  X(kIshr, "ishr", kNone, "II", "I")                          \
  X(kLshr, "lshr", kNone, "JI", "J")                          \
  X(kIushr, "iushr", kNone, "II", "I")                        \
  X(kLushr, "lushr", kNone, "JI", "J")                        \
  X(kIand, "iand", kNone, "II", "I")                          \
  X(kLand, "land", kNone, "JJ", "J")                          \
  X(kIor, "ior", kNone, "II", "I")                            \
  X(kLor, "lor", kNone, "JJ", "J")                            \
  X(kIxor, "ixor", kNone, "II", "I")                          \
  X(kLxor, "lxor", kNone, "JJ", "J")                          \
  X(kIinc, "iinc", kIinc, "", "")                             \
  X(kI2l, "i2l", kNone, "I", "J")                             \
  X(kI2f, "i2f", kNone, "I", "F")                             \
  X(kI2d, "i2d", kNone, "I", "D")                             \
  X(kL2i, "l2i", kNone, "J", "I")                             \
  X(kL2f, "l2f", kNone, "J", "F")                             \
  X(kL2d, "l2d", kNone, "J", "D")                             \
  X(kF2i, "f2i", kNone, "F", "I")                             \
  X(kF2l, "f2l", kNone, "F", "J")                             \
  X(kF2d, "f2d", kNone, "F", "D")                             \
  X(kD2i, "d2i", kNone, "D", "I")                             \
  X(kD2l, "d2l", kNone, "D", "J")                             \
  X(kD2f, "d2f", kNone, "D", "F")                             \
  X(kI2b, "i2b", kNone, "I", "I")                             \
  X(kI2c, "i2c", kNone, "I", "I")                             \
  X(kI2s, "i2s", kNone, "I", "I")                             \
  X(kLcmp, "lcmp", kNone, "JJ", "I")                          \
  X(kFcmpl, "fcmpl", kNone, "FF", "I")                        \
  X(kFcmpg, "fcmpg", kNone, "FF", "I")                        \
  X(kDcmpl, "dcmpl", kNone, "DD", "I")                        \
  X(kDcmpg, "dcmpg", kNone, "DD", "I")                        \
  X(kIfeq, "ifeq", kBranch16, "I", "")                        \
  X(kIfne, "ifne", kBranch16, "I", "")                        \
  X(kIflt, "iflt", kBranch16, "I", "")                        \
  X(kIfge, "ifge", kBranch16, "I", "")                        \
  X(kIfgt, "ifgt", kBranch16, "I", "")                        \
  X(kIfle, "ifle", kBranch16, "I", "")                        \
  X(kIfIcmpeq, "if_icmpeq", kBranch16, "II", "")              \
  X(kIfIcmpne, "if_icmpne", kBranch16, "II", "")              \
  X(kIfIcmplt, "if_icmplt", kBranch16, "II", "")              \
  X(kIfIcmpge, "if_icmpge", kBranch16, "II", "")              \
  X(kIfIcmpgt, "if_icmpgt", kBranch16, "II", "")              \
  X(kIfIcmple, "if_icmple", kBranch16, "II", "")              \
  X(kIfAcmpeq, "if_acmpeq", kBranch16, "AA", "")              \
  X(kIfAcmpne, "if_acmpne", kBranch16, "AA", "")              \
  X(kGoto, "goto", kBranch16, "", "")                         \
  X(kJsr, "jsr", kBranch16, "", "A")                          \
  X(kRet, "ret", kLocal, "", "")                              \
  X(kTableswitch, "tableswitch", kSwitch, "I", "")            \
  X(kLookupswitch, "lookupswitch", kSwitch, "I", "")          \
  X(kIreturn, "ireturn", kNone, "I", "")                      \
  X(kLreturn, "lreturn", kNone, "J", "")                      \
  X(kFreturn, "freturn", kNone, "F", "")                      \
  X(kDreturn, "dreturn", kNone, "D", "")                      \
  X(kAreturn, "areturn", kNone, "A", "")                      \
  X(kReturn, "return", kNone, "", "")                         \
  X(kGetstatic, "getstatic", kIndex16, "?", "?")              \
  X(kPutstatic, "putstatic", kIndex16, "?", "?")              \
  X(kGetfield, "getfield", kIndex16, "?", "?")                \
  X(kPutfield, "putfield", kIndex16, "?", "?")                \
  X(kInvokevirtual, "invokevirtual", kIndex16, "?", "?")      \
  X(kInvokespecial, "invokespecial", kIndex16, "?", "?")      \
  X(kInvokestatic, "invokestatic", kIndex16, "?", "?")        \
  X(kInvokeinterface, "invokeinterface", kLongCall, "?", "?") \
  X(kInvokedynamic, "invokedynamic", kLongCall, "?", "?")     \
  X(kNew, "new", kIndex16, "", "A")                           \
  X(kNewarray, "newarray", kIndex8, "I", "A")                 \
  X(kAnewarray, "anewarray", kIndex16, "I", "A")              \
  X(kArraylength, "arraylength", kNone, "A", "I")             \
  X(kAthrow, "athrow", kNone, "A", "")                        \
  X(kCheckcast, "checkcast", kIndex16, "A", "A")              \
  X(kInstanceof, "instanceof", kIndex16, "A", "I")            \
  X(kMonitorenter, "monitorenter", kNone, "A", "")            \
  X(kMonitorexit, "monitorexit", kNone, "A", "")              \
  X(kWide, "wide", kWide, "?", "?")                           \
  X(kMultianewarray, "multianewarray", kDimensions, "?", "?") \
  X(kIfnull, "ifnull", kBranch16, "A", "")                    \
  X(kIfnonnull, "ifnonnull", kBranch16, "A", "")              \
  X(kGotoW, "goto_w", kBranch32, "", "")                      \
  X(kJsrW, "jsr_w", kBranch32, "", "A")

enum class Opcode : uint8_t {
#define TENURE_OPCODE_NAME(name, mnemonic, format, pops, pushes) name,
  TENURE_OPCODES(TENURE_OPCODE_NAME)
#undef TENURE_OPCODE_NAME
};

// What follows the opcode byte.
enum class OperandFormat : uint8_t {
  kNone,
  kInt8,
  kInt16,
  kLocal,  // One byte, or two after `wide`.
  kIinc,   // A local and a signed delta, each widened by `wide`.
  kIndex8,
  kIndex16,
  kLongCall,    // A pool index, a count (zero for invokedynamic) and a zero.
  kDimensions,  // A pool index and a count.
  kBranch16,
  kBranch32,
  kSwitch,
  kWide,
};

struct OpcodeInfo {
  std::string_view mnemonic;
  OperandFormat format;
  std::string_view pops, pushes;
};

inline constexpr OpcodeInfo kOpcodeTable[] = {
#define TENURE_OPCODE_INFO(name, mnemonic, format, pops, pushes) {mnemonic, OperandFormat::format, pops, pushes},
    TENURE_OPCODES(TENURE_OPCODE_INFO)
#undef TENURE_OPCODE_INFO
};
inline constexpr size_t kOpcodeCount = std::size(kOpcodeTable);
static_assert(static_cast<int>(Opcode::kIadd) == 96 && static_cast<int>(Opcode::kJsrW) == 201);

constexpr const OpcodeInfo& opcode_info(Opcode opcode) { return kOpcodeTable[static_cast<size_t>(opcode)]; }
constexpr std::string_view mnemonic(Opcode opcode) { return opcode_info(opcode).mnemonic; }
constexpr std::string_view pops(Opcode opcode) { return opcode_info(opcode).pops; }
constexpr std::string_view pushes(Opcode opcode) { return opcode_info(opcode).pushes; }
constexpr bool has_fixed_effect(Opcode opcode) { return !pops(opcode).starts_with('?'); }

// Families such as the loads are numbered consecutively.
constexpr bool in_range(Opcode opcode, Opcode first, Opcode last) { return first <= opcode && opcode <= last; }
constexpr int operator-(Opcode opcode, Opcode first) { return static_cast<int>(opcode) - static_cast<int>(first); }
constexpr Opcode operator+(Opcode first, int offset) { return static_cast<Opcode>(static_cast<int>(first) + offset); }

// How many stack slots a string of types takes.
constexpr int slots_of(std::string_view types) {
  int slots = 0;
  for (char type : types) slots += type == 'J' || type == 'D' ? 2 : 1;
  return slots;
}

// What pop, dup, swap and their variants do to the top `taken` slots, numbered from the deepest: dup_x1 takes 2 and
// leaves "101".
struct Shuffle {
  int taken;
  std::string_view left;
};

constexpr bool is_shuffle(Opcode opcode) { return in_range(opcode, Opcode::kPop, Opcode::kSwap); }

inline constexpr Shuffle kShuffles[] = {{1, ""},     {2, ""},      {1, "00"},     {2, "101"}, {3, "2012"},
                                        {2, "0101"}, {3, "12012"}, {4, "230123"}, {2, "10"}};

constexpr Shuffle shuffle_of(Opcode opcode) { return kShuffles[opcode - Opcode::kPop]; }

}  // namespace tenure::classfile
