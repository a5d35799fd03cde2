coppice_add_tests(kernels coppice::generators)
