coppice_add_tests(bench coppice::cli coppice::results)
