coppice_add_tests(bench coppice::cli coppice::results)

add_executable(without_mpi without_mpi.cpp "${PROJECT_SOURCE_DIR}/bench/solving/cluster.cpp")
target_include_directories(without_mpi PRIVATE "${PROJECT_BINARY_DIR}/headers/bench/include")
target_link_libraries(without_mpi PRIVATE coppice::results GTest::gmock GTest::gtest_main)
target_compile_options(without_mpi PRIVATE -O0)
coppice_set_warnings(without_mpi)
add_test(NAME bench.without_mpi COMMAND without_mpi)
