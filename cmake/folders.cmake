# Each top-level folder is one library, and its headers are <coppice/FOLDER/...>.

# The repository root must stay off the include path, since libstdc++ has a parallel/ of its own.
# Each folder gets a root of its own, so a target sees only the headers of what it links.
function(coppice_expose_headers target folder)
    set(root "${PROJECT_BINARY_DIR}/headers/${folder}/include")
    file(MAKE_DIRECTORY "${root}/coppice")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${root}/coppice/${folder}" SYMBOLIC)
    target_include_directories(${target} PUBLIC
        "$<BUILD_INTERFACE:${root}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endfunction()

function(coppice_set_warnings target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
        $<$<BOOL:${COPPICE_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Compiles the files of each subfolder together. Most of a small file's time goes on the standard
# headers, so this cuts the build, and clang-tidy, to a third. The price: names in unnamed
# namespaces must differ within a subfolder.
function(coppice_compile_in_batches target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        get_filename_component(path "${source}" ABSOLUTE)
        cmake_path(GET path PARENT_PATH folder)
        cmake_path(GET folder FILENAME batch)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${batch})
    endforeach()
endfunction()

# For code that is not timed: -O1 builds in half the time.
function(coppice_build_quickly target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    set_target_properties(${target} PROPERTIES COPPICE_KEEP_FLAGS ON)
endfunction()

# The same, for the folders above base/. They share its precompiled library headers, though not in
# a debug build, which is there to show a missing include.
function(coppice_build_like_base target)
    coppice_build_quickly(${target})
    if(CMAKE_BUILD_TYPE STREQUAL Release)
        target_precompile_headers(${target} REUSE_FROM coppice_base)
    endif()
endfunction()

# So that a user's shared library can link it. Calls within it stay direct, and can be inlined.
function(coppice_make_position_independent target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
endfunction()

# coppice_add_library(NAME SOURCE...) makes coppice::NAME.
function(coppice_add_library name)
    add_library(coppice_${name} STATIC ${ARGN})
    add_library(coppice::${name} ALIAS coppice_${name})
    set_target_properties(coppice_${name} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(coppice_${name} PUBLIC cxx_std_20)
    coppice_set_warnings(coppice_${name})
    coppice_compile_in_batches(coppice_${name})
endfunction()

# coppice_add_folder(NAME [EXCEPT REGEX]) makes coppice::NAME from the sources under the current
# folder. They are globbed so that a new strategy or command needs no change to the build.
function(coppice_add_folder name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCEPT "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
    if(arg_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "${arg_EXCEPT}")
    endif()
    coppice_add_library(${name} ${sources})
    coppice_expose_headers(coppice_${name} ${name})
endfunction()

# coppice_embed(TARGET FILE NAME) lets TARGET's sources `#include <NAME>` to get FILE as a string
# literal, so that the installed program needs no data files.
function(coppice_embed target file name)
    file(READ "${file}" content)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}"
         CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()
