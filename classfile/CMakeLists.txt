tenure_layer(classfile ${CMAKE_DL_LIBS})

# libzip is loaded on demand (see libzip.h), under the name that outlasts its minor versions.
list(GET libzip_LINK_LIBRARIES 0 libzip_link)
file(REAL_PATH ${libzip_link} libzip_file)
string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" libzip_file ${libzip_file})
target_include_directories(classfile SYSTEM PRIVATE ${libzip_INCLUDE_DIRS})
set_source_files_properties(libzip.cpp PROPERTIES COMPILE_DEFINITIONS TENURE_LIBZIP_FILE="${libzip_file}")
