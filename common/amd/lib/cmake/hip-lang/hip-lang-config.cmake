# Stands in for ROCm's hip-lang package, since Debian's brings in clang 14 and old device libraries.
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip5_runtime)
if(NOT TARGET hip5_runtime)
  add_library(hip5_runtime INTERFACE IMPORTED)
  set_target_properties(hip5_runtime PROPERTIES INTERFACE_LINK_LIBRARIES amdhip64)
endif()
