find_package(nlohmann_json 3.10 REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)

coppice_add_folder(results)
coppice_embed(coppice_results "${CMAKE_CURRENT_SOURCE_DIR}/report/template.html" report_template.inc)
target_link_libraries(coppice_results PRIVATE fmt::fmt
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:Boost::headers>)
# Nothing here is timed, and -O1 builds in half the time.
target_compile_options(coppice_results PRIVATE $<$<CONFIG:Release>:-O1>)
