#include "classfile/libzip.h"

#include <dlfcn.h>

#include "classfile/error.h"

namespace tenure::classfile {

const Libzip& Libzip::get() {
  static const Libzip functions;
  return functions;
}

void* Libzip::symbol(const char* name) {
  static void* const library = dlopen(TENURE_LIBZIP_FILE, RTLD_LAZY);
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) throw Error(Error::Kind::kNoClassDefFound, "Reading a jar needs " TENURE_LIBZIP_FILE);
  return function;
}

}  // namespace tenure::classfile
