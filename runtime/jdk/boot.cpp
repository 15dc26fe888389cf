// Most of a JVM's start-up is Java code, in System.initPhase1() to 3. The VM makes only what that code cannot make for
// itself: the first classes, a thread to run on, and a few facts about the machine.
#include "runtime/jdk/boot.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "runtime/exceptions.h"
#include "runtime/jdk/jni/libraries.h"
#include "runtime/jdk/known_invoke.h"
#include "runtime/jdk/known_system.h"
#include "runtime/jdk/shutdown.h"
#include "runtime/loading.h"
#include "runtime/threads.h"

namespace tenure::runtime::jdk {
namespace {

// The class's initialiser writes zeros, for the VM to replace before anyone reads them.
void describe_machine(JavaThread& thread) {
  Object* statics = kUnsafeConstants.initialized(thread).mirror();
  kUnsafeAddressSize.set(statics, sizeof(void*));
  kUnsafePageSize.set(statics, static_cast<int32_t>(sysconf(_SC_PAGESIZE)));
  kUnsafeUnalignedAccess.set(statics, true);
}

void start_library(JavaThread& thread) {
  jni::open_libjava(vm.settings->java_home);
  load_first_classes(thread);
  describe_machine(thread);

  // The VM makes instances of these, or runs their code, without the instruction that would initialise them.
  for (const KnownClass* cls : {&kString, &kSystem, &kClass}) cls->initialized(thread);
  create_main_thread_object(thread);
  kModule.initialized(thread);
  kAccessibleObject.initialized(thread);  // Hands the library its own key to reflection.
  kFinalizer.initialized(thread);         // Starts the Reference Handler and Finalizer threads.

  kInitPhase1.call(thread);  // Properties, the standard streams and signal handlers.
  preallocate_errors(thread);

  // These depend on each other, so two threads that each began with a different one could deadlock.
  for (const KnownClass* cls : {&kMethodHandle, &kMemberName, &kMethodHandleNatives}) cls->initialized(thread);

  // The module system. It prints its own failure, most often a mistake in the module options.
  if (kInitPhase2.call<int32_t>(thread, /*printToStderr=*/true, /*printStackTrace=*/false) != 0)
    halt(thread, EXIT_FAILURE);

  kInitPhase3.call(thread);  // The security manager and the system class loader.
}

}  // namespace

void boot(JavaThread& thread) {
  std::string failure;
  try {
    start_library(thread);
    return;
  } catch (const JavaException&) {
    failure = describe_throwable(thread.take_pending_exception());  // System.err may not exist yet.
  } catch (const std::exception& error) {
    failure = fmt::format("{}\n", error.what());
  }
  fmt::print(stderr, "Error occurred during initialization of VM\n{}", failure);
  halt(thread, EXIT_FAILURE);
}

}  // namespace tenure::runtime::jdk
