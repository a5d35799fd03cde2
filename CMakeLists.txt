cmake_minimum_required(VERSION 3.22)
project(coppice VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Benchmarking harness for parallel backtracking search")

option(COPPICE_BUILD_HARNESS "Build everything above coppice::parallel, and the program" ON)
option(COPPICE_BUILD_TESTS "Build the tests and the yardsticks" OFF)
option(COPPICE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(GNUInstallDirs)
include(cmake/folders.cmake)

add_subdirectory(parallel)
if(COPPICE_BUILD_HARNESS)
    find_package(fmt REQUIRED)
    add_subdirectory(kernels)
    add_subdirectory(generators)
    add_subdirectory(results)
    add_subdirectory(bench)
    add_subdirectory(cli)
endif()

if(COPPICE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
