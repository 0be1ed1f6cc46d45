# Everything that the course needs on any Linux, GCC 16 and CMake 4.4 included. It needs no root:
#   micromamba create -f environment.yml && micromamba activate memlab
name: memlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The memlab command
  - cmake>=4.4
  - gcc=16
  - gxx=16
  - ninja
  - cli11
  - fmt
  - nlohmann_json
  - tomlplusplus
  # The simulator
  - clang=22
  - clangxx=22
  - lld=22
  - llvmdev=22
  # The sandbox of `memlab grade`
  - bubblewrap
  # The book
  - doxygen
  - sphinx
  - breathe
  - furo
  - myst-parser
