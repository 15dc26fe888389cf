// Natives by which the library asks what this VM can do.
#include <bit>

#include "runtime/jdk/builtin.h"

namespace tenure::runtime::jdk {
namespace {

template <auto kAnswer>
auto always(JavaThread& /*thread*/) {
  return kAnswer;
}
void nothing_to_do(JavaThread& /*thread*/) {}

// Class data sharing is HotSpot's archive of classes and objects. With none, the library builds everything itself.
const Builtins kCdsBuiltins("jdk/internal/misc/CDS", {
                                                         leaf<always<false>>("isSharingEnabled0"),
                                                         leaf<always<false>>("isDumpingArchive0"),
                                                         leaf<always<false>>("isDumpingClassList0"),
                                                         leaf<always<int64_t{0}>>("getRandomSeedForDumping"),
                                                         leaf<nothing_to_do>("initializeFromArchive"),
                                                     });
// libjava would bind a native of this class to HotSpot, in place of our builtin.
const Builtins kVmSetupBuiltins("jdk/internal/misc/VM", {leaf<nothing_to_do>("initialize")});
const Builtins kAtomicLongBuiltins("java/util/concurrent/atomic/AtomicLong", {leaf<always<true>>("VMSupportsCS8")});
const Builtins kByteOrderBuiltins("java/lang/StringUTF16",
                                  {leaf<always<std::endian::native == std::endian::big>>("isBigEndian")});
// With no compiler there are no vector registers to use, and the Vector API runs its plain Java code.
const Builtins kVectorBuiltins("jdk/internal/vm/vector/VectorSupport", {leaf<always<-1>>("getMaxLaneCount")});

}  // namespace
}  // namespace tenure::runtime::jdk
