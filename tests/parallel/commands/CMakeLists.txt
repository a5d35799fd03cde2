coppice_add_tests(parallel_commands coppice::cli)
