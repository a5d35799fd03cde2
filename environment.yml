# All that Coppice needs, with no root: `conda env create -f environment.yml`, or the same with mamba
# or micromamba. Versions are left open, so that CI meets each new compiler and library.
name: coppice
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx
  - cmake
  - make
  - ninja
  - tbb-devel
  - benchmark
  - cli11
  - fmt
  - tomlplusplus
  - nlohmann_json
  - libboost-devel
  - icu
  - zlib
  - gnuplot
  # For the tests. MPI is optional, and a cluster's own is usually the better one.
  - gtest
  - gmock
  - rapidcheck
  - python
  - mpich
