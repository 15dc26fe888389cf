tenure_tests(log_tests gc test_support)
