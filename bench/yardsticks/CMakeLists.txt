find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)
find_package(OpenMP COMPONENTS CXX)

add_executable(yardsticks cliques.cpp long_searches.cpp main.cpp masks.cpp rounds.cpp rivals.cpp
    rows.cpp rules.cpp solvers.cpp table.cpp workloads.cpp)
target_link_libraries(yardsticks PRIVATE coppice::bench coppice::results CLI11::CLI11 TBB::tbb
    $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
target_compile_options(yardsticks PRIVATE ${COPPICE_KERNEL_FLAGS})
set_target_properties(yardsticks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
coppice_set_warnings(yardsticks)

set(untimed long_searches.cpp main.cpp rounds.cpp rows.cpp table.cpp)
set_source_files_properties(${untimed} PROPERTIES COMPILE_OPTIONS -O0)

# The builds that races.py races.
add_library(planted_search OBJECT EXCLUDE_FROM_ALL planted.cpp)
target_link_libraries(planted_search PUBLIC coppice::cli)
coppice_set_warnings(planted_search)
add_custom_target(planted)
foreach(percent 0 2 5 10)
    file(CONFIGURE OUTPUT planted_${percent}.cpp CONTENT "extern const int planted_percent = ${percent};\n")
    add_executable(planted-${percent} EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/planted_${percent}.cpp")
    target_link_libraries(planted-${percent} PRIVATE planted_search)
    add_dependencies(planted planted-${percent})
endforeach()
