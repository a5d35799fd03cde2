find_package(TBB REQUIRED)
find_package(OpenMP COMPONENTS CXX)

add_executable(yardsticks main.cpp contest.cpp rivals.cpp rows.cpp table.cpp workloads.cpp)
target_link_libraries(yardsticks PRIVATE coppice::generators benchmark::benchmark TBB::tbb fmt::fmt
    Boost::headers $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
target_compile_options(yardsticks PRIVATE ${COPPICE_KERNEL_FLAGS})
set_target_properties(yardsticks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
coppice_set_warnings(yardsticks)

# Only the rivals and the workloads hold code that is timed.
set_source_files_properties(main.cpp contest.cpp rows.cpp table.cpp PROPERTIES COMPILE_OPTIONS -O1)

if(TARGET coppice::mpi)
    target_link_libraries(yardsticks PRIVATE coppice::mpi)
    set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS COPPICE_HAS_MPI)
endif()
