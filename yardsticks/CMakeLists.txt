find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)
find_package(OpenMP COMPONENTS CXX)

add_executable(yardsticks cliques.cpp long_searches.cpp main.cpp masks.cpp merging.cpp passes.cpp
    rounds.cpp rivals.cpp rows.cpp rules.cpp short_searches.cpp solvers.cpp table.cpp workloads.cpp)
target_link_libraries(yardsticks PRIVATE coppice::bench coppice::results CLI11::CLI11 TBB::tbb
    $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
# Its searches stand for those of the library's users, who inline as their compiler sees fit.
set_target_properties(yardsticks PROPERTIES COPPICE_KEEP_FLAGS ON)
target_compile_options(yardsticks PRIVATE ${COPPICE_KERNEL_FLAGS} ${alignment_flags})
coppice_set_warnings(yardsticks)

set(untimed long_searches.cpp main.cpp rounds.cpp rows.cpp short_searches.cpp table.cpp)
set_source_files_properties(${untimed} PROPERTIES COMPILE_OPTIONS -O0)

# This rival borrows a kernel's insides. There are 368 tilings, each in four orientations.
if(CMAKE_BUILD_TYPE STREQUAL Release)
    add_test(NAME yardsticks.pentominoes
        COMMAND yardsticks in-place --once "pentominoes 4 x 15/recursion")
    set_tests_properties(yardsticks.pentominoes PROPERTIES PASS_REGULAR_EXPRESSION "^1472\n")
endif()
