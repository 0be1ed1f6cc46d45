# `cmake --install` and the Debian package. The installed tree can be moved, and is never written to:
#
#   bin/memlab      a link to lib/memlab/bin/memlab
#   lib/memlab/     laid out like a build tree: bin/memlab, catalog.json, simulator/ and docs/html/
#   share/memlab/   laid out like the checkout, with what building for a GPU needs

install(DIRECTORY chapters exercises DESTINATION share/memlab PATTERN __pycache__ EXCLUDE)
install(DIRECTORY solutions DESTINATION share/memlab OPTIONAL)  # An instructor may withhold them.
install(DIRECTORY common/amd common/cmake common/include common/nvidia common/python
        DESTINATION share/memlab/common PATTERN tests EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs/measurements DESTINATION share/memlab/docs OPTIONAL)
install(DIRECTORY "${PROJECT_BINARY_DIR}/docs/html" DESTINATION lib/memlab/docs OPTIONAL)
install(FILES CMakeLists.txt CMakePresets.json DESTINATION share/memlab)
install(FILES LICENSE DESTINATION share/doc/memlab RENAME copyright)
install(TARGETS memlab_runner DESTINATION lib/memlab/bin)

set(staged "${PROJECT_BINARY_DIR}/installed")
file(MAKE_DIRECTORY "${staged}")
file(CREATE_LINK ../lib/memlab/bin/memlab "${staged}/memlab" SYMBOLIC)
install(FILES "${staged}/memlab" DESTINATION bin)

# The installed catalog is this tree's, with its paths relative to lib/memlab.
file(READ "${PROJECT_BINARY_DIR}/catalog.json" catalog)
string(JSON catalog SET "${catalog}" installed true)
string(JSON catalog SET "${catalog}" source_dir [["../../share/memlab"]])
string(JSON catalog SET "${catalog}" compile 0 [["simulator/memlab-simcc"]])
string(JSON count LENGTH "${catalog}" chapters)
math(EXPR last "${count} - 1")
foreach(i RANGE ${last})
  string(JSON name GET "${catalog}" chapters ${i} name)
  string(JSON catalog SET "${catalog}" chapters ${i} dir "\"../../share/memlab/chapters/${name}\"")
endforeach()
file(WRITE "${staged}/catalog.json" "${catalog}\n")
install(FILES "${staged}/catalog.json" DESTINATION lib/memlab)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The memlab authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, lld-22")  # They compile the learner's code.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 4.4), ninja-build")  # Only GPUs need these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bubblewrap (>= 0.8), clangd-22")  # For `grade`, and editors.
include(CPack)

# CPack's own target would first build every chapter, and leave out the book.
add_custom_target(deb COMMAND "${CMAKE_CPACK_COMMAND}" USES_TERMINAL VERBATIM)
add_dependencies(deb memlab_runner memlab_simulator)
if(TARGET docs)
  add_dependencies(deb docs)
endif()
