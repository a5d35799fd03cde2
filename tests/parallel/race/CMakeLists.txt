# The engines, compiled again with ThreadSanitizer and with plain threads in place of oneTBB.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/parallel/*.cpp")
list(FILTER engine_sources EXCLUDE REGEX "/parallel/(mpi/.*|engines/thread_pool\\.cpp)$")

add_executable(race_tests ${engine_sources} plain_thread_pool.cpp planted_race.cpp
    ../matrix_test.cpp ${matrix_sources})
target_include_directories(race_tests PRIVATE .. ../../support
    "${PROJECT_BINARY_DIR}/headers/parallel/include")
target_compile_features(race_tests PRIVATE cxx_std_20)
target_compile_options(race_tests PRIVATE -fsanitize=thread -O1 -g1 -UNDEBUG)
target_link_options(race_tests PRIVATE -fsanitize=thread)
target_link_libraries(race_tests PRIVATE GTest::gmock GTest::gtest_main)
coppice_set_warnings(race_tests)
coppice_compile_in_batches(race_tests)

# ThreadSanitizer cannot start under the wide address randomisation of recent kernels.
set(fixed_addresses setarch -R)
execute_process(COMMAND ${fixed_addresses} true RESULT_VARIABLE refused ERROR_QUIET)
if(refused)
    set(fixed_addresses "")
endif()

add_test(NAME race.engines
    COMMAND ${fixed_addresses} $<TARGET_FILE:race_tests> --gtest_filter=-PlantedRace.*)
add_failure_test(race.planted SAYS "ThreadSanitizer: data race"
    COMMAND ${fixed_addresses} $<TARGET_FILE:race_tests> --gtest_filter=PlantedRace.*)
set_tests_properties(race.engines race.planted PROPERTIES LABELS race TIMEOUT 600)
