include(CMakePackageConfigHelpers)
set(config_directory "${CMAKE_INSTALL_LIBDIR}/cmake/coppice")

# A component is exported on its own, so that a user needs only the libraries of those they link.
function(coppice_install_component component)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TARGETS;HEADERS")
    install(TARGETS ${arg_TARGETS} EXPORT coppice-${component})
    install(EXPORT coppice-${component} NAMESPACE coppice:: DESTINATION "${config_directory}")
    file(GLOB headers RELATIVE "${PROJECT_SOURCE_DIR}" ${arg_HEADERS})
    foreach(header IN LISTS headers)
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${header} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/coppice/${folder}")
    endforeach()
endfunction()

coppice_install_component(parallel TARGETS coppice_parallel
    HEADERS parallel/cluster.hpp parallel/options.hpp parallel/passes.hpp parallel/problem.hpp
            parallel/rule.hpp parallel/search.hpp parallel/errors.hpp parallel/core/*.hpp parallel/paths/*.hpp parallel/forms/*.hpp
            parallel/forms/*/*.hpp parallel/engines/pace.hpp parallel/supervise/run.hpp)
if(TARGET coppice_mpi)
    coppice_install_component(mpi TARGETS coppice_mpi HEADERS parallel/mpi/world.hpp)
endif()
if(COPPICE_BUILD_HARNESS)
    coppice_install_component(cli
        TARGETS coppice_base coppice_kernels coppice_generators coppice_results coppice_bench coppice_cli
        HEADERS base/objective.hpp base/settings.hpp kernels/family.hpp kernels/kernel.hpp
                kernels/parameters.hpp kernels/puzzle.hpp kernels/random.hpp kernels/registry.hpp kernels/strategy.hpp
                kernels/options.hpp kernels/declared_family.hpp kernels/*/instance.hpp
                bench/registry.hpp bench/google_benchmark.hpp cli/run_cli.hpp)
    install(TARGETS coppice)
    install(FILES cli/exported_symbols DESTINATION "${config_directory}")
endif()

configure_package_config_file(cmake/coppice-config.cmake.in coppice-config.cmake
    INSTALL_DESTINATION "${config_directory}")
write_basic_package_version_file(coppice-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/coppice-config.cmake"
              "${PROJECT_BINARY_DIR}/coppice-config-version.cmake"
        DESTINATION "${config_directory}")
install(FILES LICENSE TYPE DOC)
