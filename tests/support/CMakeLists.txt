# What more than one test program needs.
tenure_layer(test_support)
