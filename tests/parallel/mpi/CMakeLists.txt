add_executable(mpi_tests cluster_test.cpp)
target_link_libraries(mpi_tests PRIVATE coppice::mpi parallel_matrix)
add_executable(mpi_failing_rank failing_rank.cpp)
target_link_libraries(mpi_failing_rank PRIVATE coppice::mpi)
foreach(program mpi_tests mpi_failing_rank)
    target_compile_options(${program} PRIVATE -O0)
    coppice_set_warnings(${program})
endforeach()

set(launch ${MPIEXEC_EXECUTABLE} --bind-to none -n)
foreach(ranks 1 2 3 5)
    add_test(NAME mpi.ranks_${ranks} COMMAND ${launch} ${ranks} $<TARGET_FILE:mpi_tests>)
endforeach()

function(add_failing_rank_test mishap rank says)
    add_failure_test(mpi.${mishap}_on_rank_${rank} SAYS "${says}" NEVER_SAYS "answer:"
        COMMAND ${launch} 3 $<TARGET_FILE:mpi_failing_rank> ${mishap} ${rank})
endfunction()
add_failing_rank_test(kill 0 "about to fail")
add_failing_rank_test(kill 2 "about to fail")
add_failing_rank_test(throw 1 "rank 1: planted")
add_failing_rank_test(leave 0 "rank 0 left the job")
add_failing_rank_test(leave 2 "rank 2 left the job")

# Shared memory and loopback only. Open MPI leaks at exit, which is not ours to report.
set(environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1
    OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_odls_base_sigkill_timeout=0
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    ASAN_OPTIONS=detect_leaks=0)
get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS mpi TIMEOUT 300 ENVIRONMENT "${environment}")
