#pragma once

#include <zip.h>

namespace tenure::classfile {

// libzip, loaded when the first jar is opened. It brings libcrypto with it, and linking the two into every start cost
// a program without jars 1.6 MB of resident memory.
class Libzip {
  template <class Function>
  static Function find(const char* name) {
    return reinterpret_cast<Function>(symbol(name));
  }
  static void* symbol(const char* name);

 public:
  static const Libzip& get();  // Throws Error if the library is missing.

#define TENURE_LIBZIP(name) decltype(&zip_##name) const name = find<decltype(&zip_##name)>("zip_" #name)
  TENURE_LIBZIP(open);
  TENURE_LIBZIP(open_from_source);
  TENURE_LIBZIP(discard);
  TENURE_LIBZIP(source_file_create);
  TENURE_LIBZIP(source_free);
  TENURE_LIBZIP(get_num_entries);
  TENURE_LIBZIP(get_name);
  TENURE_LIBZIP(name_locate);
  TENURE_LIBZIP(stat);
  TENURE_LIBZIP(fopen_index);
  TENURE_LIBZIP(fread);
  TENURE_LIBZIP(fclose);
  TENURE_LIBZIP(strerror);
  TENURE_LIBZIP(error_init_with_code);
  TENURE_LIBZIP(error_strerror);
  TENURE_LIBZIP(error_fini);
#undef TENURE_LIBZIP
};

}  // namespace tenure::classfile
