coppice_add_tests(bench coppice::bench coppice::results)
