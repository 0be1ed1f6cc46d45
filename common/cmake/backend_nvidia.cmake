# NVIDIA GPUs: nvcc, with common/nvidia giving HIP's names to CUDA. See backend.cmake.

if(NOT MEMLAB_NVCC)
  message(FATAL_ERROR "nvcc is not on the PATH or in /usr/local/cuda. Install the CUDA toolkit "
                      "(12 or later), or set CUDA_HOME to its folder.")
endif()
memlab_choose_targets("${MEMLAB_NVIDIA_GPUS}" "${MEMLAB_NVIDIA_TARGETS}")

# nvcc refuses a GCC that is newer than itself, as GCC 16 is for CUDA 13.0. Give it one that it takes.
function(_memlab_nvcc_accepts result compiler)
  execute_process(COMMAND "${MEMLAB_NVCC}" -ccbin "${compiler}" -E -x cu /dev/null
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
if(NOT DEFINED ENV{NVCC_CCBIN})
  find_program(MEMLAB_NVCC_HOST NAMES g++ g++-15 g++-14 g++-13 g++-12
               VALIDATOR _memlab_nvcc_accepts)
endif()
set(host "")
if(MEMLAB_NVCC_HOST)
  set(host -ccbin "${MEMLAB_NVCC_HOST}")
endif()

# -lineinfo lets compute-sanitizer and ncu name source lines, and costs no speed.
set(nvcc "${MEMLAB_NVCC}" ${host} -std=c++20 -O3 -x cu -arch={target} --extended-lambda
         --expt-relaxed-constexpr "-I${MEMLAB_INCLUDE_DIR}" "-I${PROJECT_SOURCE_DIR}/common/nvidia"
         -Xptxas=-suppress-async-bulk-multicast-advisory-warning  # About GPUs after sm_90.
         -MD -MF {depfile} -o {output} {source})
set(MEMLAB_COMPILE ${nvcc} -lineinfo)
set(MEMLAB_ASSEMBLE ${nvcc} -ptx)
