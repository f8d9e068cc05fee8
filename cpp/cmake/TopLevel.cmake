# The suites of a build folder: the one in OPTEST_GENERATED, which `ninja` builds, and those that
# `codegen test` keeps under suites/ and builds by name.
cmake_path(SET beside NORMALIZE "${PROJECT_SOURCE_DIR}/../generated")
set(OPTEST_GENERATED "${beside}" CACHE PATH "The folder that `codegen generate` wrote")
set(suites "${PROJECT_BINARY_DIR}/suites")

optest_suite_problem(problem "${OPTEST_GENERATED}")
if(problem AND EXISTS "${suites}")
  # `codegen test` does not need this suite, so it is refused only if someone builds it.
  add_custom_target(op_tests ALL VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E echo "${problem}" COMMAND "${CMAKE_COMMAND}" -E false)
else()
  optest_add_suite("" "${OPTEST_GENERATED}" "${PROJECT_BINARY_DIR}")
  optest_add_ctests("")
  optest_add_samples(op_tests)
  # While these two files are absent, `codegen test` puts links to its own in their place. It then
  # touches this file, so that ninja does not mistake the links for its own work.
  set(linked "${PROJECT_BINARY_DIR}/linked.stamp")
  file(CONFIGURE OUTPUT "${linked}" CONTENT "")
  set_property(TARGET op_tests sr_kernels APPEND PROPERTY LINK_DEPENDS "${linked}")
endif()

file(GLOB names LIST_DIRECTORIES true RELATIVE "${suites}" "${suites}/*")
foreach(name IN LISTS names)
  optest_suite_problem(problem "${suites}/${name}/generated")
  if(NOT problem OR name STREQUAL OPTEST_WANTED_SUITE)
    optest_add_suite("${name}_" "${suites}/${name}/generated" "${suites}/${name}")
    set_target_properties(${name}_op_tests ${name}_sr_kernels PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
unset(OPTEST_WANTED_SUITE CACHE)
