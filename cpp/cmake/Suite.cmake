# A suite is one folder of generated sources, built into op_tests and libsr_kernels.so.
include("${CMAKE_CURRENT_LIST_DIR}/Refuse.cmake")

# Sets `result` to why the folder cannot be built, or to nothing.
function(optest_suite_problem result folder)
  set(${result} "" PARENT_SCOPE)
  set(remedy "Run: python -m codegen generate")
  include("${folder}/sources.cmake" OPTIONAL RESULT_VARIABLE found)
  if(NOT found)
    set(${result} "${folder} holds no generated tests. ${remedy}" PARENT_SCOPE)
    return()
  endif()
  foreach(source IN LISTS OPTEST_TEST_SOURCES OPTEST_RAW_SOURCES OPTEST_KERNEL_SOURCES)
    if(NOT EXISTS "${source}")
      set(${result} "${source} is missing. ${remedy}" PARENT_SCOPE)
    endif()
  endforeach()
  get_target_property(linked optest_torch _release)
  string(REGEX MATCH "^[0-9]+\\.[0-9]+\\.[0-9]+" generated_for "${OPTEST_TORCH_RELEASE}")
  if(NOT generated_for STREQUAL linked)
    string(CONCAT text "the tests were generated from torch ${OPTEST_TORCH_RELEASE}, but the "
      "libtorch in ${OPTEST_LINKED_LIBTORCH} is ${linked}. Use one release for both")
    set(${result} "${text}" PARENT_SCOPE)
  endif()
endfunction()

# Links `target` with SOURCES, compiled as one unit. Suites that differ in a few files share the
# objects of the rest: a text that some suite already compiles is not compiled again.
function(optest_compile_into target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;USING;OPTIONS")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_SOURCES})
  set(key optest_object)
  foreach(source IN LISTS arg_SOURCES)
    file(SHA256 "${source}" text)
    string(APPEND key "_${text}")
    cmake_path(GET source STEM stem)
  endforeach()
  get_property(object GLOBAL PROPERTY ${key})
  if(NOT object)
    set(object ${target}_${stem})
    add_library(${object} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
    set_target_properties(${object} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_SCAN_FOR_MODULES OFF)
    list(LENGTH arg_SOURCES count)
    if(count GREATER 1)
      set_target_properties(${object} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
    target_link_libraries(${object} PRIVATE optest::options ${arg_USING})
    target_compile_options(${object} PRIVATE ${arg_OPTIONS})
    if(arg_PRECOMPILED)
      target_precompile_headers(${object} REUSE_FROM ${arg_PRECOMPILED})
    endif()
    set_property(GLOBAL PROPERTY ${key} ${object})
  endif()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${object}>)
endfunction()

# Adds the targets <prefix>op_tests and <prefix>sr_kernels, whose files go to `output`.
function(optest_add_suite prefix folder output)
  optest_suite_problem(problem "${folder}")
  if(problem)
    optest_refuse("${problem}")
  endif()
  include("${folder}/sources.cmake")

  set(kernels ${prefix}sr_kernels)
  add_library(${kernels} SHARED)
  if(OPTEST_KERNEL_SOURCES)
    target_link_libraries(${kernels} PRIVATE optest_kernel_support optest::torch)
    optest_compile_into(${kernels} SOURCES ${OPTEST_KERNEL_SOURCES}
      USING optest_kernel_support optest::torch)
  else()
    # Custom ops have no kernels of ours, and need not wait for their support code to compile.
    target_sources(${kernels} PRIVATE "${op_tests_BINARY_DIR}/empty.cpp")
    set_target_properties(${kernels} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  endif()
  set_target_properties(${kernels} PROPERTIES
    OUTPUT_NAME sr_kernels LIBRARY_OUTPUT_DIRECTORY "${output}")

  set(tests ${prefix}op_tests)
  # The harness comes first, so that the linker keeps its optimised copy of each inline function.
  add_executable(${tests} $<TARGET_OBJECTS:optest_harness>)
  target_link_libraries(${tests} PRIVATE optest_runner optest_harness)
  foreach(source IN LISTS OPTEST_TEST_SOURCES)
    optest_compile_into(${tests} SOURCES "${source}"
      USING optest::gtest OPTIONS -O0 PRECOMPILED optest_gtest_header)
  endforeach()
  foreach(source IN LISTS OPTEST_RAW_SOURCES)
    optest_compile_into(${tests} SOURCES "${source}" USING optest::torch OPTIONS -O0)
  endforeach()
  set_target_properties(${tests} PROPERTIES
    OUTPUT_NAME op_tests RUNTIME_OUTPUT_DIRECTORY "${output}")
  # Not linked: op_tests loads the kernels itself, after the user's libraries.
  add_dependencies(${tests} ${kernels})
endfunction()

# Registers a suite with CTest. Further arguments go to op_tests.
function(optest_add_ctests prefix)
  add_test(NAME ${prefix}op_tests.cpu
    COMMAND ${prefix}op_tests --brief --results ${prefix}op_tests.cpu.json ${ARGN})
  add_test(NAME ${prefix}op_tests.cuda
    COMMAND ${prefix}op_tests --brief --results ${prefix}op_tests.cuda.json
      --device cuda --skip-absent-device ${ARGN})
  set_tests_properties(${prefix}op_tests.cuda PROPERTIES SKIP_RETURN_CODE 77)
endfunction()
