find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

coppice_add_folder(parallel EXCEPT "^mpi/")
target_link_libraries(coppice_parallel PRIVATE TBB::tbb PUBLIC Threads::Threads)
