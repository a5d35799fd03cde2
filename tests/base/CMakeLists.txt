coppice_add_tests(base coppice::base)
