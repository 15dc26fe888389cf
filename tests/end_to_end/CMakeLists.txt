# These run the tenure executable as a user would. With VM_UNDER_TEST set to another command, such as
# "java -XX:+UseSerialGC", they show where that VM differs.
find_program(JAVAC javac HINTS ENV JAVA_HOME PATH_SUFFIXES bin REQUIRED)
file(GLOB programs CONFIGURE_DEPENDS programs/*.java ${PROJECT_SOURCE_DIR}/samples/*.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(OUTPUT ${classes}/Probe.class DEPENDS ${programs} VERBATIM
                   COMMAND ${JAVAC} -encoding UTF-8 -d ${classes} ${programs})
add_custom_target(end_to_end_classes DEPENDS ${classes}/Probe.class)

file(REAL_PATH ${JAVAC} javac_file)
cmake_path(REPLACE_FILENAME javac_file jar OUTPUT_VARIABLE jar)

set(visualvm_heap_jar /usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar)

tenure_tests(end_to_end_tests gc test_support)
add_dependencies(end_to_end_tests tenure tenure-lab end_to_end_classes)
target_compile_definitions(end_to_end_tests PRIVATE TENURE_PROGRAM="$<TARGET_FILE:tenure>" TEST_CLASSES="${classes}"
                                                    JAR_PROGRAM="${jar}" LAB_PROGRAM="$<TARGET_FILE:tenure-lab>"
                                                    PROJECT_FILES="${PROJECT_SOURCE_DIR}"
                                                    VISUALVM_HEAP_JAR="${visualvm_heap_jar}")
