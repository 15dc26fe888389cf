# logs/ holds real logs of HotSpot, named <jdk>-<collector>-<format>.log.
tenure_tests(lab_tests lab test_support)
add_dependencies(lab_tests tenure-lab tenure)
target_compile_definitions(lab_tests PRIVATE LAB_PROGRAM="$<TARGET_FILE:tenure-lab>"
                                             LAB_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}")
