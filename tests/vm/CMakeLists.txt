tenure_tests(vm_tests launcher test_support)

# Three dozen interleavings under every collector, with the heap verified. A failure prints how to replay it.
add_test(NAME seeds.Interleaving COMMAND ${PROJECT_SOURCE_DIR}/tools/seeds --tenure $<TARGET_FILE:tenure> --seeds 36
                                         --jobs 1 Interleaving)
