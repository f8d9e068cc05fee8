# Builds the harness, the runner and the kernels' support code, which every suite shares. As the
# top-level project it also builds the suite in OPTEST_GENERATED. See docs/building.md.
cmake_minimum_required(VERSION 3.25)
project(op_tests LANGUAGES CXX)

option(OPTEST_WERROR "Treat compiler warnings as errors" OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/Torch.cmake)
include(cmake/GoogleTest.cmake)
include(cmake/Suite.cmake)
find_package(Threads REQUIRED)

add_library(optest_options INTERFACE)
add_library(optest::options ALIAS optest_options)
target_include_directories(optest_options INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(optest_options INTERFACE cxx_std_20)
# Otherwise TorchScript's headers include every op's, which doubles the time to parse them.
target_compile_definitions(optest_options INTERFACE AT_PER_OPERATOR_HEADERS)
# GCC spends a fifth of its time collecting garbage. This puts that off until it holds 1.25 GiB.
target_compile_options(optest_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=655360>)
# Otherwise libtorch would call the unoptimised copies of its inline functions in op_tests.
target_compile_options(optest_options INTERFACE -fvisibility-inlines-hidden)
target_compile_options(optest_options INTERFACE -Wall -Wextra $<$<BOOL:${OPTEST_WERROR}>:-Werror>)

# Parsing libtorch's headers and instantiating their templates cost more than the harness's own code,
# so it is two units. Only the one that runs for every case is worth optimising.
file(GLOB_RECURSE harness_sources CONFIGURE_DEPENDS harness/*.cpp)
list(FILTER harness_sources EXCLUDE REGEX "/harness/jit/[^/]*$")
file(GLOB jit_sources CONFIGURE_DEPENDS harness/jit/*.cpp)
add_library(optest_harness OBJECT ${harness_sources})
add_library(optest_jit STATIC ${jit_sources})
set_target_properties(optest_harness optest_jit PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(optest_harness PRIVATE -O1)
target_compile_options(optest_jit PRIVATE -O0)
target_link_libraries(optest_jit PRIVATE optest::options optest::torch)
target_link_libraries(optest_harness PUBLIC optest_jit)
target_link_libraries(optest_harness PUBLIC optest::options optest::torch ${CMAKE_DL_LIBS})

file(GLOB runner_sources CONFIGURE_DEPENDS runner/*.cpp)
add_library(optest_runner OBJECT ${runner_sources})
set_target_properties(optest_runner PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(optest_runner PRIVATE -O0)
target_link_libraries(optest_runner PUBLIC optest::options optest::gtest Threads::Threads)
target_precompile_headers(optest_runner REUSE_FROM optest_gtest_header)

# Parsing gtest.h is half of what a generated test file costs, so they share it precompiled.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(optest_gtest_header OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_compile_options(optest_gtest_header PRIVATE -O0)
target_link_libraries(optest_gtest_header PRIVATE optest::options optest::gtest Threads::Threads)
target_precompile_headers(optest_gtest_header PRIVATE <gtest/gtest.h>)

# Defines the object library optest_kernel_support. Generated kernels are compiled with its PUBLIC
# options, and Suite.cmake links both into libsr_kernels.so.
add_subdirectory(kernels)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_SKIP_TEST_ALL_DEPENDENCY OFF)  # so that `ninja test` never runs an old op_tests
  enable_testing()
  include(cmake/TopLevel.cmake)
endif()
