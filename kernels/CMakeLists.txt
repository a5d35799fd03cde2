coppice_add_folder(kernels)
