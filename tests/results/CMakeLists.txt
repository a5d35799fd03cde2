coppice_add_tests(results coppice::results)
