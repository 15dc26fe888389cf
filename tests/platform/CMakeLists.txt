tenure_tests(platform_tests platform)
