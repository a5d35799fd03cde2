find_package(CLI11 REQUIRED)

coppice_add_folder(cli EXCEPT "^main\\.cpp$")
target_link_libraries(coppice_cli
    PUBLIC coppice::bench PRIVATE coppice::results $<BUILD_INTERFACE:CLI11::CLI11>)
coppice_build_quickly(coppice_cli)

add_executable(coppice main.cpp)
target_link_libraries(coppice PRIVATE coppice::cli)
set_target_properties(coppice PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
coppice_set_warnings(coppice)
