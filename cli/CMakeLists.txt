find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

coppice_add_folder(cli EXCEPT "^main\\.cpp$")
target_link_libraries(coppice_cli
    PUBLIC coppice::bench
    PRIVATE coppice::results fmt::fmt
            $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Nothing here is timed, and -O1 builds in half the time.
target_compile_options(coppice_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(coppice main.cpp)
target_link_libraries(coppice PRIVATE coppice::cli)
set_target_properties(coppice PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
coppice_set_warnings(coppice)
