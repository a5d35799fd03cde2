coppice_add_folder(kernels)
target_link_libraries(coppice_kernels PUBLIC coppice::base coppice::parallel)
target_compile_options(coppice_kernels PRIVATE ${COPPICE_KERNEL_FLAGS} ${alignment_flags})

# Except in a debug build, a kernel's files are compiled one by one: the compiler shares out its
# inlining within a file, and a strategy's speed must not depend on its neighbours.
if(CMAKE_BUILD_TYPE STREQUAL Debug)
    return()
endif()
get_target_property(puzzle_sources coppice_kernels SOURCES)
list(FILTER puzzle_sources INCLUDE REGEX "/")
list(FILTER puzzle_sources EXCLUDE REGEX "^text/")
set_source_files_properties(${puzzle_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A third of each file's time would go on reading this.
target_precompile_headers(coppice_kernels PRIVATE <coppice/kernels/ladder.hpp>)

# For the whole target: g++ takes these from the precompiled header, and ignores a file's own.
target_compile_options(coppice_kernels PRIVATE ${inlining_flags})
