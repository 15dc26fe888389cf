tenure_tests(gc_tests gc)
