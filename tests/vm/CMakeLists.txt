tenure_tests(vm_tests launcher test_support)
