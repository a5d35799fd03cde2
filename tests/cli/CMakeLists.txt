foreach(program rogue unsound)
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE coppice::cli)
    target_compile_options(${program} PRIVATE -O0)
    coppice_set_warnings(${program})
endforeach()

# The tests find these beside rogue.
add_executable(staged staged.cpp)
target_link_libraries(staged PRIVATE coppice::cli)
target_compile_options(staged PRIVATE -O0 -fno-strict-aliasing)
coppice_set_warnings(staged)
foreach(build old new)
    add_executable(racer-${build} racer.cpp)
    target_link_libraries(racer-${build} PRIVATE coppice::cli)
    target_compile_options(racer-${build} PRIVATE -O0)
    coppice_set_warnings(racer-${build})
endforeach()
target_compile_definitions(racer-new PRIVATE RACER_IS_NEW)
add_executable(partitions "${PROJECT_SOURCE_DIR}/examples/partitions/partitions.cpp")
target_link_libraries(partitions PRIVATE coppice::cli)
target_compile_options(partitions PRIVATE -O0)
coppice_set_warnings(partitions)
add_executable(family family.cpp)
target_compile_features(family PRIVATE cxx_std_20)
coppice_set_warnings(family)

# The tests find it beside rogue. It is run thousands of times, so it is quick in every build.
file(GLOB solution_sources CONFIGURE_DEPENDS solutions/*.cpp)
add_executable(contestant ${solution_sources})
target_compile_features(contestant PRIVATE cxx_std_20)
target_compile_options(contestant PRIVATE -O2 -fno-sanitize=all)
target_link_options(contestant PRIVATE -fno-sanitize=all)
coppice_set_warnings(contestant)
add_dependencies(rogue contestant)

# The builds that yardsticks/races.py races.
add_library(planted_search OBJECT EXCLUDE_FROM_ALL planted.cpp)
target_link_libraries(planted_search PUBLIC coppice::cli)
target_compile_options(planted_search PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-icf>)
coppice_set_warnings(planted_search)
add_custom_target(planted)
foreach(percent 0 2 5 10)
    file(CONFIGURE OUTPUT planted_${percent}.cpp CONTENT "extern const int planted_percent = ${percent};\n")
    add_executable(planted-${percent} EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/planted_${percent}.cpp")
    target_link_libraries(planted-${percent} PRIVATE planted_search)
    add_dependencies(planted planted-${percent})
endforeach()

set(environment
    COPPICE=$<TARGET_FILE:coppice>
    ROGUE=$<TARGET_FILE:rogue>
    "COPPICE_PUBLIC_CASES=${COPPICE_PUBLIC_CASES}"
    COPPICE_HAS_MPI=$<TARGET_EXISTS:coppice::mpi>
    COPPICE_OPTIMISED=$<CONFIG:Release>)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^test_(.*)\\.py$" "cli.\\1" name ${script})
    coppice_add_script_test(${name} ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
