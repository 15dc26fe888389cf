# Each <suite>/Name.java that has a main method is the test java.<suite>.Name. HotSpot supplies the right answer, and
# tools/java_program.py lists what a program's first lines may ask for.
find_program(PYTHON python3 REQUIRED)

set(conformance_extra_runs --also=-XX:-UseCallSiteShortcuts)
set(torture_extra_runs "--also=-XX:+UseZGC -XX:-ZGenerational")

file(GLOB programs CONFIGURE_DEPENDS */*.java)
foreach(program ${programs})
  file(STRINGS ${program} has_main REGEX "void main\\(")
  if(has_main)
    cmake_path(GET program STEM name)
    cmake_path(GET program PARENT_PATH folder)
    cmake_path(GET folder FILENAME suite)
    add_test(NAME java.${suite}.${name}
             COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare_with_hotspot.py $<TARGET_FILE:tenure> ${program}
                     ${${suite}_extra_runs})
    set_tests_properties(java.${suite}.${name} PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tools)
  endif()
endforeach()
