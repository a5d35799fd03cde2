coppice_add_folder(cli)
