# A JNI library of our own reaches the functions that the JDK's libraries do not. HotSpot supplies the right answer.
if(NOT TARGET tenure)
  return()
endif()
find_program(PYTHON python3 REQUIRED)

add_library(native_tour MODULE native_tour.cpp)
target_include_directories(native_tour SYSTEM PRIVATE ${JNI_HEADERS} ${JNI_HEADERS}/linux)
target_link_libraries(native_tour PRIVATE Threads::Threads)

add_test(NAME jni.NativeTour COMMAND ${PYTHON} -B ${PROJECT_SOURCE_DIR}/tests/java/compare_with_hotspot.py
                                     $<TARGET_FILE:tenure> ${CMAKE_CURRENT_SOURCE_DIR}/NativeTour.java)
set_tests_properties(jni.NativeTour PROPERTIES ENVIRONMENT
                     "PYTHONPATH=${PROJECT_SOURCE_DIR}/tools;LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}")
