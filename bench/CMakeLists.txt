find_package(benchmark REQUIRED)
find_package(tomlplusplus REQUIRED)

coppice_add_folder(bench)
target_link_libraries(coppice_bench
    PUBLIC coppice::generators benchmark::benchmark
    PRIVATE coppice::results tomlplusplus::tomlplusplus)
coppice_build_like_base(coppice_bench)
coppice_pass_on_steady_flags(coppice_bench)

if(TARGET coppice::mpi)
    target_link_libraries(coppice_bench PRIVATE coppice::mpi)
    target_compile_definitions(coppice_bench PRIVATE COPPICE_HAS_MPI)
endif()

foreach(suite quick pruning scaling cliques)
    coppice_embed(coppice_bench "${CMAKE_CURRENT_SOURCE_DIR}/suites/${suite}.toml" ${suite}_suite)
endforeach()

# Runs at every build, since a commit does not make CMake configure again.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(kernel_flags ${COPPICE_KERNEL_FLAGS} ${alignment_flags} ${inlining_flags})
list(JOIN kernel_flags " " kernel_flags)
add_custom_target(coppice_build_facts
    COMMAND "${CMAKE_COMMAND}"
        "-DSOURCE=${PROJECT_SOURCE_DIR}"
        "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/embedded/build_facts"
        "-DVERSION=${PROJECT_VERSION}"
        "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
        "-DFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${kernel_flags}"
        -P "${PROJECT_SOURCE_DIR}/cmake/build_facts.cmake"
    BYPRODUCTS "${CMAKE_CURRENT_BINARY_DIR}/embedded/build_facts"
    COMMENT "Noting the commit"
    VERBATIM)
add_dependencies(coppice_bench coppice_build_facts)
