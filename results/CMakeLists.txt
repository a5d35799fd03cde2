coppice_add_folder(results)
coppice_embed(coppice_results "${CMAKE_CURRENT_SOURCE_DIR}/report/template.html" report_template.inc)
target_link_libraries(coppice_results PUBLIC coppice::base coppice::parallel)
coppice_build_quickly(coppice_results)
