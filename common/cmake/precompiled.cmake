# With MEMLAB_PRECOMPILE, the AMD back end parses prelude.hpp once for each target and once for the
# host. The tests compile for AMD some 250 times, and those headers would be most of that work.
if(NOT MEMLAB_PRECOMPILE OR NOT MEMLAB_BACKEND STREQUAL "amd")
  return()
endif()

set(MEMLAB_PRELUDES "")
foreach(side IN LISTS MEMLAB_BUILD_TARGETS ITEMS host)
  set(target ${side})
  set(flags -Xclang -emit-pch -fpch-instantiate-templates -Xclang -sys-header-deps)
  if(side STREQUAL "host")
    list(GET MEMLAB_BUILD_TARGETS 0 target)
    list(APPEND flags --cuda-host-only)
  endif()
  list(APPEND MEMLAB_PRELUDES "${PROJECT_BINARY_DIR}/prelude.${side}.pch")
  memlab_run_recipe(MEMLAB_ASSEMBLE "${CMAKE_CURRENT_LIST_DIR}/prelude.hpp" ${target}
                    "${PROJECT_BINARY_DIR}/prelude.${side}.pch" ${flags})
endforeach()
add_custom_target(precompiled DEPENDS ${MEMLAB_PRELUDES})

# One command compiles for all sides. On each, clang takes FILE.pch for the first -include FILE.
function(memlab_use_precompiled cmake_target source)
  foreach(side IN LISTS MEMLAB_BUILD_TARGETS ITEMS host)
    target_compile_options(${cmake_target} BEFORE PRIVATE
                           "SHELL:-Xarch_${side} \"-include${PROJECT_BINARY_DIR}/prelude.${side}\"")
  endforeach()
  add_dependencies(${cmake_target} precompiled)
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${MEMLAB_PRELUDES}")
endfunction()
