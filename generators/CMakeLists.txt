coppice_add_folder(generators)
target_link_libraries(coppice_generators PUBLIC coppice::kernels)
