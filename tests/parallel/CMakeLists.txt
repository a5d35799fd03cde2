# add_failure_test(NAME SAYS regex [NEVER_SAYS regex] [MOST_LINES n] COMMAND word...)
function(add_failure_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SAYS;NEVER_SAYS;MOST_LINES" COMMAND)
    list(JOIN arg_COMMAND "$<SEMICOLON>" command)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${command}" "-DSAYS=${arg_SAYS}"
        "-DNEVER_SAYS=${arg_NEVER_SAYS}" "-DMOST_LINES=${arg_MOST_LINES}"
        -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_failure.cmake")
endfunction()

# Later versions of g++ spread the same notes over more lines: up to 41 in 14, and 78 in 16.
set(most_lines 40)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
    set(most_lines 80)
endif()

function(add_misuse_test mistake says)
    add_failure_test(parallel.misuse.${mistake} SAYS "${says}" MOST_LINES ${most_lines}
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -D${mistake} ${ARGN}
            -isystem "${PROJECT_BINARY_DIR}/headers/parallel/include"
            "${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp")
endfunction()

find_package(TBB REQUIRED)

file(GLOB matrix_sources CONFIGURE_DEPENDS matrix/*.cpp)
add_library(parallel_matrix OBJECT ${matrix_sources})
target_link_libraries(parallel_matrix PUBLIC coppice::parallel GTest::gmock)
target_include_directories(parallel_matrix PUBLIC . ../support)
target_compile_options(parallel_matrix PRIVATE -O0)
coppice_set_warnings(parallel_matrix)
coppice_compile_in_batches(parallel_matrix)

coppice_add_tests(parallel parallel_matrix TBB::tbb)

add_misuse_test(NO_ROOT "HasRoot.*root")
add_misuse_test(NO_EXPAND "HasExpandOrChoicesAndChild")
add_misuse_test(NO_OBJECTIVE "HasObjective.*objective")
add_misuse_test(PLAIN_MINIMISE "static constexpr bool minimise")
add_misuse_test(PLAIN_IN_PLACE "DeclaresInPlace")
add_misuse_test(NARROW_BIT "in the type that choices returns")
add_misuse_test(HIDDEN_EXPAND "expand must be public and const")
add_misuse_test(HIDDEN_EXPAND_ROOT "expand_root must be public and const")
add_misuse_test(PRIVATE_WEIGHT "weight is not public")
add_misuse_test(PRIVATE_BOUND "bound is not public")
add_misuse_test(MAXIMISE_IS_FALSE "only one name is read")
add_misuse_test(WEIGHTS "close to weight")
add_misuse_test(HIDDEN_KEY "merge_key must be public and const")
add_misuse_test(LONG_KEY "plain value of up to 64 bytes")
add_misuse_test(PARTIAL_COST "close to partial_objective")
add_misuse_test(COUNT_IN_PASSES "cannot count or list")
add_misuse_test(DEEPEN_WITHOUT_BOUND "limits each pass by bound")

if(COPPICE_BUILD_HARNESS)
    add_subdirectory(commands)
endif()

if(TARGET coppice::mpi)
    add_subdirectory(mpi)
endif()

option(COPPICE_RACE_TESTS "Build the engines' tests with ThreadSanitizer too" OFF)
if(COPPICE_RACE_TESTS)
    add_subdirectory(race)
endif()
