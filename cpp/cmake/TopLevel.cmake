# The suite in OPTEST_GENERATED, which `ninja` builds, and the parts that `codegen test` builds by
# name for its cache. codegen/run/parts.py is the other half of those.
cmake_path(SET beside NORMALIZE "${PROJECT_SOURCE_DIR}/../generated")
set(OPTEST_GENERATED "${beside}" CACHE PATH "The folder that `codegen generate` wrote")
set(parts "${PROJECT_BINARY_DIR}/parts")

optest_suite_problem(problem "${OPTEST_GENERATED}")
if(problem AND EXISTS "${parts}")
  # `codegen test` does not need this suite, so it is refused only if someone builds it.
  add_custom_target(op_tests ALL VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E echo "${problem}" COMMAND "${CMAKE_COMMAND}" -E false)
else()
  optest_add_suite("" "${OPTEST_GENERATED}" "${PROJECT_BINARY_DIR}")
  optest_add_ctests("")
  # While these two files are absent, `codegen test` puts links to its own in their place. It then
  # touches this file, so that ninja does not mistake the links for its own work.
  set(linked "${PROJECT_BINARY_DIR}/linked.stamp")
  file(CONFIGURE OUTPUT "${linked}" CONTENT "")
  set_property(TARGET op_tests sr_kernels sr_all_kernels APPEND PROPERTY LINK_DEPENDS "${linked}")
endif()

if(DEFINED OPTEST_WANTED_RELEASE)
  set(problem "")
  optest_release_problem(problem "${OPTEST_WANTED_RELEASE}")
  unset(OPTEST_WANTED_RELEASE CACHE)
  if(problem)
    optest_refuse("${problem}")
  endif()
endif()

# An op_tests with no tests of its own, which is given a plan.
add_library(optest_gtest_main SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:optest_main>)
target_link_libraries(optest_gtest_main PRIVATE optest_engine optest::gtest)
add_executable(part_engine EXCLUDE_FROM_ALL $<TARGET_OBJECTS:optest_program>)
target_link_libraries(part_engine PRIVATE optest_gtest_main optest::torch)
set_target_properties(part_engine optest_gtest_main optest_engine PROPERTIES BUILD_RPATH_USE_ORIGIN ON
  RUNTIME_OUTPUT_DIRECTORY "${parts}/engine" LIBRARY_OUTPUT_DIRECTORY "${parts}/engine")
set_target_properties(part_engine PROPERTIES OUTPUT_NAME op_tests)

file(GLOB sources CONFIGURE_DEPENDS "${parts}/kernels/*.cpp")
optest_add_kernels(part_kernels "${parts}/kernels" ${sources})
set_target_properties(part_kernels PROPERTIES EXCLUDE_FROM_ALL ON)

file(GLOB sources CONFIGURE_DEPENDS "${parts}/all_kernels/*.cpp")
optest_add_all_kernels(part_all_kernels "${parts}/all_kernels" ${sources})

file(GLOB sources CONFIGURE_DEPENDS "${parts}/raw_values/*.cpp")
add_library(part_raw_values SHARED EXCLUDE_FROM_ALL ${sources} "${PROJECT_BINARY_DIR}/empty.cpp")
target_link_libraries(part_raw_values PRIVATE optest::options optest::torch)
set_target_properties(part_raw_values PROPERTIES
  OUTPUT_NAME raw_values LIBRARY_OUTPUT_DIRECTORY "${parts}/raw_values")

if(EXISTS "${PROJECT_SOURCE_DIR}/../tests/engine/unit")
  add_subdirectory("${PROJECT_SOURCE_DIR}/../tests/engine/unit" unit EXCLUDE_FROM_ALL)
endif()
