coppice_add_tests(generators coppice::generators)
