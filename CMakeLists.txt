cmake_minimum_required(VERSION 3.22)
project(coppice VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "Benchmarking harness for parallel backtracking search")

include(cmake/defaults.cmake)
option(COPPICE_BUILD_HARNESS "Build everything above coppice::parallel, and the program"
       ${harness_by_default})
option(COPPICE_BUILD_TESTS "Build the tests and the yardsticks" OFF)
option(COPPICE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

# Bitboards need a popcount instruction, which x86-64 has had since 2008. Fused multiply-adds
# would let a UTS tree differ from one processor to the next.
set(kernel_flags -ffp-contract=off)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    list(APPEND kernel_flags -mpopcnt)
endif()
set(COPPICE_KERNEL_FLAGS "${kernel_flags}" CACHE STRING "Compiler flags for the built-in kernels")

include(GNUInstallDirs)
include(cmake/folders.cmake)
include(cmake/steady.cmake)

add_subdirectory(parallel)
if(COPPICE_BUILD_HARNESS)
    find_package(fmt REQUIRED)
    find_package(ICU REQUIRED COMPONENTS uc i18n)
    find_package(ZLIB REQUIRED)
    find_package(nlohmann_json 3.10 REQUIRED)
    find_package(Boost 1.74 CONFIG REQUIRED)
    find_package(Threads REQUIRED)
    add_subdirectory(base)
    add_subdirectory(kernels)
    add_subdirectory(generators)
    add_subdirectory(results)
    add_subdirectory(bench)
    add_subdirectory(cli)
endif()

if(COPPICE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    if(COPPICE_BUILD_HARNESS)
        add_subdirectory(yardsticks)
    endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
    include(cmake/package.cmake)
endif()
