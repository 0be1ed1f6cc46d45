# Turns .hip files into programs and tests, the same way on every back end.

# Adds the rule that runs `recipe` (MEMLAB_COMPILE or MEMLAB_ASSEMBLE) with further flags.
function(memlab_run_recipe recipe source target output)
  set(depfile "${output}.d")
  set(command "${${recipe}}")
  foreach(placeholder IN ITEMS target depfile output source)
    string(REPLACE "{${placeholder}}" "${${placeholder}}" command "${command}")
  endforeach()
  file(RELATIVE_PATH shown "${PROJECT_BINARY_DIR}" "${output}")
  add_custom_command(OUTPUT "${output}" COMMAND ${command} ${ARGN}
                     DEPENDS "${source}" ${MEMLAB_TOOLS} DEPFILE "${depfile}"
                     COMMENT "Building ${shown}" VERBATIM)
endfunction()

# Adds the rule that writes the device assembly of `source`, with further flags.
function(memlab_assemble source target output)
  if(TARGET precompiled)  # See precompiled.cmake.
    set(prelude "${PROJECT_BINARY_DIR}/prelude.${target}.pch")
    list(APPEND MEMLAB_TOOLS precompiled "${prelude}")
    list(APPEND ARGN -Xclang -include-pch -Xclang "${prelude}")
  endif()
  memlab_run_recipe(MEMLAB_ASSEMBLE "${source}" ${target} "${output}" ${ARGN})
endfunction()

# memlab_add_program(<name> SOURCE <file.hip> [TARGETS <simulator target>...] [FLAGS <flag>...]
#                    [LIBRARIES <-lname>...] [LABELS <label>...]
#                    [EXCLUDE_FROM_ALL] [NO_TEST] [WILL_FAIL] [PROGRAMS_VARIABLE <variable>])
#
# Builds a program for each of TARGETS on the simulator, or for this tree's GPU targets, and adds a
# test for each, in which exit status 77 is a skip. For the name 01_coalescing/main, the
# CMake target is 01_coalescing_main and a test 01_coalescing/main@gfx942.
function(memlab_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL;NO_TEST;WILL_FAIL"
                        "SOURCE;PROGRAMS_VARIABLE" "TARGETS;FLAGS;LIBRARIES;LABELS")
  if(NOT MEMLAB_COMPILE)
    return()
  endif()
  string(REPLACE "/" "_" cmake_target "${name}")
  cmake_path(ABSOLUTE_PATH arg_SOURCE)
  if(MEMLAB_BACKEND STREQUAL "sim")
    set(targets ${arg_TARGETS})
    set(place "")
  else()
    set(targets ${MEMLAB_BUILD_TARGETS})
    list(APPEND arg_LABELS needs-gpu)
    # CTest gives labels by name, so a namesake in the simulator's tree would be left out too.
    set(place :gpu)
  endif()

  set(programs "")
  if(MEMLAB_BACKEND STREQUAL "amd")
    # One program holds the code for every target, and the runtime picks the card's.
    add_executable(${cmake_target} "${arg_SOURCE}")
    set_source_files_properties("${arg_SOURCE}" PROPERTIES LANGUAGE HIP)
    list(JOIN MEMLAB_HIP_FLAGS "\" \"" flags)
    target_compile_options(${cmake_target} PRIVATE "SHELL:\"${flags}\"" ${arg_FLAGS})
    target_link_libraries(${cmake_target} PRIVATE ${arg_LIBRARIES})
    if(TARGET precompiled)
      memlab_use_precompiled(${cmake_target} "${arg_SOURCE}")
    endif()
    set(programs "$<TARGET_FILE:${cmake_target}>")
    set(targets amd)
  else()
    foreach(target IN LISTS targets)
      set(program "${CMAKE_CURRENT_BINARY_DIR}/${cmake_target}.${target}")
      memlab_run_recipe(MEMLAB_COMPILE "${arg_SOURCE}" ${target} "${program}"
                        ${arg_FLAGS} ${arg_LIBRARIES})
      list(APPEND programs "${program}")
    endforeach()
    add_custom_target(${cmake_target} DEPENDS ${programs})
  endif()
  set_target_properties(${cmake_target} PROPERTIES EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})

  if(NOT arg_NO_TEST)
    foreach(target program IN ZIP_LISTS targets programs)
      set(test "${name}@${target}${place}")
      add_test(NAME "${test}" COMMAND "${program}")
      set_tests_properties("${test}" PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120
                           WILL_FAIL ${arg_WILL_FAIL} LABELS "${arg_LABELS}")
    endforeach()
  endif()
  if(arg_PROGRAMS_VARIABLE)
    set(${arg_PROGRAMS_VARIABLE} "${programs}" PARENT_SCOPE)
  endif()
endfunction()

# Adds a test <prefix>/<name> for each function test_<name> of a script built on tests/harness.sh.
function(memlab_add_shell_tests prefix script)
  cmake_path(ABSOLUTE_PATH script)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")
  file(STRINGS "${script}" names REGEX "^test_[a-z0-9_]+\\(\\)")
  list(TRANSFORM names REPLACE "^test_([a-z0-9_]+).*" "\\1")
  foreach(name IN LISTS names)
    add_test(NAME ${prefix}/${name} COMMAND bash "${script}" test_${name} ${ARGN})
    set_tests_properties(${prefix}/${name} PROPERTIES TIMEOUT 120)
  endforeach()
endfunction()
