set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Coppice developers")
set(CPACK_PACKAGE_DESCRIPTION
    "The coppice program, and the headers and libraries for searches of your own.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

# The program's shared libraries are found by dpkg-shlibdeps. The -dev packages are for linking.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "gnuplot-nox | gnuplot, libtbb-dev, libbenchmark-dev, libfmt-dev, libtomlplusplus-dev, libicu-dev, zlib1g-dev")
if(TARGET coppice_mpi)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libopenmpi-dev, openmpi-bin")
endif()

include(CPack)
