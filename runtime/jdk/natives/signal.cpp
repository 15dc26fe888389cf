#include <csignal>

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/signals.h"
#include "runtime/strings.h"

namespace tenure::runtime::jdk {
namespace {

int32_t signal_number_of(JavaThread& /*thread*/, Handle name) { return find_signal(to_utf8(name.get())); }

void raise_signal(JavaThread& /*thread*/, int32_t number) { std::raise(number); }

const Builtins kSignalBuiltins("jdk/internal/misc/Signal", {
                                                               builtin<signal_number_of>("findSignal0"),
                                                               builtin<exchange_signal_handler>("handle0"),
                                                               builtin<raise_signal>("raise0"),
                                                           });

}  // namespace
}  // namespace tenure::runtime::jdk
