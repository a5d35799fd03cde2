coppice_add_folder(kernels)
target_link_libraries(coppice_kernels PUBLIC coppice::parallel PRIVATE fmt::fmt)
target_compile_options(coppice_kernels PRIVATE ${COPPICE_KERNEL_FLAGS})
