find_package(nlohmann_json 3.10 REQUIRED)

coppice_add_tests(results coppice::results nlohmann_json::nlohmann_json)
