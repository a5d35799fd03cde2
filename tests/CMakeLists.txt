find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(COPPICE_PUBLIC_CASES "${PROJECT_SOURCE_DIR}/../shared/cases"
    CACHE PATH "Judges' samples, one folder a puzzle; tests that read them skip without it")

# coppice_add_tests(NAME LIBRARY...) makes NAME_tests from the current folder's *_test.cpp files.
function(coppice_add_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main rapidcheck)
    target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
    target_compile_definitions(${name}_tests PRIVATE
        COPPICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" COPPICE_PUBLIC_CASES="${COPPICE_PUBLIC_CASES}")
    # Optimising assertions takes far longer than running them.
    target_compile_options(${name}_tests PRIVATE -O0)
    coppice_set_warnings(${name}_tests)
    coppice_compile_in_batches(${name}_tests)
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
        DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# The programs and the tree itself are tested from outside, with Python's unittest.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
function(coppice_add_script_test name script)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${script}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

coppice_add_script_test(layout test_layout.py)
add_subdirectory(parallel)
if(COPPICE_BUILD_HARNESS)
    foreach(folder base kernels generators results bench cli fuzz)
        add_subdirectory(${folder})
    endforeach()
endif()
