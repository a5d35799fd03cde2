# libFuzzer comes with clang. The tests only replay the seeds; scripts/fuzz searches for more.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    return()
endif()

add_custom_target(fuzzers)
foreach(name checkpoint instance protocol run suite value)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_libraries(${name}_fuzzer PRIVATE coppice::cli coppice::results)
    target_compile_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    coppice_set_warnings(${name}_fuzzer)
    add_dependencies(fuzzers ${name}_fuzzer)

    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    add_test(NAME fuzz.${name} COMMAND ${name}_fuzzer -runs=1 ${seeds})
endforeach()
