coppice_add_folder(base)
target_link_libraries(coppice_base
    PUBLIC fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:Boost::headers>
    PRIVATE ICU::uc ICU::i18n Threads::Threads)
coppice_build_quickly(coppice_base)
