coppice_add_folder(bench)
