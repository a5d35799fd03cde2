find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

coppice_add_folder(parallel EXCEPT "^mpi/")
target_link_libraries(coppice_parallel PRIVATE TBB::tbb PUBLIC Threads::Threads)
# One batch, so that the tables and the runtime are inlined into the start of a tiny search.
set_target_properties(coppice_parallel PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)

option(COPPICE_WITH_MPI "Build coppice::mpi, if MPI is found" ON)
if(COPPICE_WITH_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI COMPONENTS CXX)
endif()
if(COPPICE_WITH_MPI AND MPI_CXX_FOUND)
    file(GLOB mpi_sources CONFIGURE_DEPENDS mpi/*.cpp)
    coppice_add_library(mpi ${mpi_sources})
    target_link_libraries(coppice_mpi PUBLIC coppice::parallel PRIVATE MPI::MPI_CXX)
endif()
