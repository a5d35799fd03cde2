find_package(CLI11 REQUIRED)

coppice_add_folder(cli EXCEPT "^main\\.cpp$")
target_link_libraries(coppice_cli
    PUBLIC coppice::bench PRIVATE coppice::results $<BUILD_INTERFACE:CLI11::CLI11>)
coppice_build_like_base(coppice_cli)
if(-mpopcnt IN_LIST COPPICE_KERNEL_FLAGS)
    target_compile_options(coppice_cli PRIVATE -DCOPPICE_NEEDS_POPCNT)
endif()
# A user's strategies are compiled with the user's flags, which a run reads back from the program.
target_compile_options(coppice_cli INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-frecord-gcc-switches>)
# valgrind must find this symbol even in a program that was stripped.
target_link_options(coppice_cli INTERFACE
    "$<BUILD_INTERFACE:-Wl,--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exported_symbols>"
    "$<INSTALL_INTERFACE:-Wl,--dynamic-list=$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/cmake/coppice/exported_symbols>")

add_executable(coppice main.cpp)
target_link_libraries(coppice PRIVATE coppice::cli)
target_compile_definitions(coppice PRIVATE COPPICE_HAS_ONLY_BUILT_IN_PUZZLES)
set_target_properties(coppice PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
coppice_set_warnings(coppice)
