if(MEMLAB_BACKEND STREQUAL "sim")
  memlab_add_shell_tests(cmake configure_test.sh)
elseif(MEMLAB_BACKEND STREQUAL "amd")
  memlab_add_shell_tests(cmake standalone_test.sh "${CMAKE_HIP_COMPILER}" ${MEMLAB_HIP_USER_FLAGS}
                         ${MEMLAB_HIP_WORKAROUNDS})
endif()

# The simulator must agree with every claim that this program puts to a card. With gfx942, which the
# book runs, these targets cover each bank rule and each route.
if(MEMLAB_BACKEND MATCHES "^(sim|nvidia)$")
  memlab_add_program(confirm/card SOURCE "${PROJECT_SOURCE_DIR}/docs/programs/confirm/card.hip"
                     TARGETS gfx950 gfx1250)
endif()
