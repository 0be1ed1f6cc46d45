# The simulator, which common/simulator builds with GCC 16 on LLVM 22. See backend.cmake.

set(MEMLAB_BUILD_TARGETS ${MEMLAB_AMD_TARGETS} ${MEMLAB_NVIDIA_TARGETS})

function(_memlab_is_llvm_22 result llvm_config)
  _memlab_ask(version "^22\\." "${llvm_config}" --version)
  _memlab_ask(cmake_dir "[^\n]+" "${llvm_config}" --cmakedir)
  if(NOT version OR NOT EXISTS "${cmake_dir}/LLVMConfig.cmake")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(MEMLAB_LLVM_CONFIG NAMES llvm-config-22 llvm-config NAMES_PER_DIR
             VALIDATOR _memlab_is_llvm_22)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  if(MEMLAB_REQUIRE_SIMULATOR)
    message(FATAL_ERROR "The simulator needs GCC 16 or later, and this tree's compiler is "
                        "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to one and "
                        "configure with --fresh; docs/install.md says where to get it.")
  endif()
elseif(MEMLAB_LLVM_CONFIG AND EXISTS "${PROJECT_SOURCE_DIR}/common/simulator/CMakeLists.txt")
  _memlab_ask(LLVM_DIR "[^\n]+" "${MEMLAB_LLVM_CONFIG}" --cmakedir)
  _memlab_ask(MEMLAB_LLVM_BIN_DIR "[^\n]+" "${MEMLAB_LLVM_CONFIG}" --bindir)
  enable_language(C)  # LLVM's package runs compile tests in C.
  set(MEMLAB_SIMCC "${PROJECT_BINARY_DIR}/simulator/memlab-simcc")
  set(MEMLAB_COMPILE "${MEMLAB_SIMCC}" --target {target} -MF {depfile} -o {output} {source})
  set(MEMLAB_TOOLS memlab_simulator)
elseif(MEMLAB_REQUIRE_SIMULATOR)
  message(FATAL_ERROR "The simulator needs clang and LLVM 22, and no llvm-config of that version "
                      "is on the PATH. `./memlab --install sim` installs them; docs/install.md "
                      "has the other routes.")
endif()
