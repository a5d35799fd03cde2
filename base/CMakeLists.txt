coppice_add_folder(base)
target_link_libraries(coppice_base
    PUBLIC fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:Boost::headers>
    PRIVATE ICU::uc ICU::i18n ZLIB::ZLIB Threads::Threads)
coppice_build_quickly(coppice_base)
if(CMAKE_BUILD_TYPE STREQUAL Release)
    target_precompile_headers(coppice_base PRIVATE <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>
        <chrono> <filesystem> <fstream> <random> <ranges> <set> <span> <stop_token> <variant>)
endif()
