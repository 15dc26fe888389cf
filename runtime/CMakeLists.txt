# Only for jni.h, which lies beside javac: the JDK that runs is chosen when tenure starts.
find_program(JAVAC javac HINTS ENV JAVA_HOME PATH_SUFFIXES bin REQUIRED)
file(REAL_PATH ${JAVAC} javac_file)
cmake_path(GET javac_file PARENT_PATH jdk_bin)
find_path(JNI_HEADERS jni.h HINTS ${jdk_bin}/../include REQUIRED)

tenure_layer(runtime platform classfile gc PkgConfig::libffi ${CMAKE_DL_LIBS})
target_include_directories(runtime SYSTEM PRIVATE ${JNI_HEADERS} ${JNI_HEADERS}/linux)
target_compile_definitions(runtime PRIVATE TENURE_VERSION="${PROJECT_VERSION}")
