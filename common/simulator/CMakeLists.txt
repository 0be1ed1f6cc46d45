# The simulator: a shared library that stands in for the HIP runtime, and the script that compiles
# programs for it.
find_package(LLVM REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS
     checkers/*.cpp core/*.cpp counters/*.cpp decode/*.cpp report/*.cpp runtime/*.cpp targets/*.cpp)
add_library(memlab_simulator SHARED ${sources})
target_include_directories(memlab_simulator PRIVATE . ../include)
target_include_directories(memlab_simulator SYSTEM PRIVATE include ${LLVM_INCLUDE_DIRS})
target_link_libraries(memlab_simulator PRIVATE LLVM fmt::fmt nlohmann_json::nlohmann_json)
# Only fma() may fuse, as on a GPU. Members left out of a designated initializer keep their defaults.
target_compile_options(memlab_simulator PRIVATE -ffp-contract=off -fno-math-errno
                       -fvisibility-inlines-hidden -fno-semantic-interposition
                       -Wno-missing-field-initializers)
target_link_options(memlab_simulator PRIVATE "LINKER:-Bsymbolic")
if(MEMLAB_NATIVE)
  target_compile_options(memlab_simulator PRIVATE -march=native)
endif()

# A learner waits for this build, and most of a file's time goes on its headers. So each folder
# compiles as one unit.
set_target_properties(memlab_simulator PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
endforeach()

add_executable(memlab-optimize driver/optimize.cpp driver/local_faults.cpp)
set_target_properties(memlab-optimize PROPERTIES UNITY_BUILD ON)
target_include_directories(memlab-optimize SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(memlab-optimize PRIVATE LLVM)
target_compile_options(memlab-optimize PRIVATE -O0)
add_dependencies(memlab_simulator memlab-optimize)

file(STRINGS targets/target.cpp rows REGEX "^ *Target{\"")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS targets/target.cpp)
foreach(row IN LISTS rows)
  string(REGEX MATCH "\"([a-z0-9_]+)\", *([0-9]+)" row "${row}")
  list(APPEND targets ${CMAKE_MATCH_1})
  string(APPEND lanes_of " [${CMAKE_MATCH_1}]=${CMAKE_MATCH_2}")
endforeach()
list(JOIN targets " " targets)

# Writes the settings that memlab-simcc reads. Its paths may start with $here, the script's folder.
function(write_driver_settings file hip_include course_include)
  file(WRITE "${file}" "llvm_bin=\"${MEMLAB_LLVM_BIN_DIR}\"
hip_include=\"${hip_include}\"
course_include=\"${course_include}\"
targets=\"${targets}\"
lanes_of=(${lanes_of})
")
endfunction()

configure_file(driver/memlab-simcc memlab-simcc COPYONLY)
write_driver_settings("${CMAKE_CURRENT_BINARY_DIR}/memlab-simcc.conf"
                      "${CMAKE_CURRENT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/common/include")

set(installed_settings "${CMAKE_CURRENT_BINARY_DIR}/installed/memlab-simcc.conf")
write_driver_settings("${installed_settings}" "$here/include"
                      "$here/../../../share/memlab/common/include")
file(APPEND "${installed_settings}" "cache=\${XDG_CACHE_HOME:-$HOME/.cache}/memlab/precompiled\n")
set_target_properties(memlab_simulator memlab-optimize PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS memlab_simulator memlab-optimize DESTINATION lib/memlab/simulator)
install(PROGRAMS driver/memlab-simcc DESTINATION lib/memlab/simulator)
install(FILES "${installed_settings}" DESTINATION lib/memlab/simulator)
install(DIRECTORY include DESTINATION lib/memlab/simulator)

if(MEMLAB_BUILD_TESTS)
  add_subdirectory(tests)
endif()
