# Builds the engine, its GoogleTest front end and the kernels' support code, which every suite
# shares. As the top-level project it also builds the suite in OPTEST_GENERATED.
cmake_minimum_required(VERSION 3.25)
project(op_tests LANGUAGES CXX)

option(OPTEST_WERROR "Treat compiler warnings as errors" OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/Torch.cmake)
include(cmake/Libraries.cmake)
include(cmake/Suite.cmake)
find_package(Threads REQUIRED GLOBAL)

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

# Parsing headers costs more than compiling our own code, so each part is one unit.
function(optest_add_unit name optimisation)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FOLDERS;USING")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE ${optimisation} -ffp-contract=off
    -fno-semantic-interposition -fno-plt)
  target_link_libraries(${name} PRIVATE optest::options ${arg_USING})
endfunction()

set(folders cases checks comparison excuses language libtorch references scripts sweeps testing)
list(TRANSFORM folders PREPEND engine/)
optest_add_unit(optest_testing -O2 FOLDERS ${folders} USING optest::torch)
# functorch's headers need nlohmann/json too, which the wheel does not ship.
optest_add_unit(optest_with_json -O1 FOLDERS engine/derivatives engine/devices engine/snapshots
  USING optest::torch optest_nlohmann_json)
optest_add_unit(optest_running -O1 FOLDERS engine/common engine/plan engine/run
  USING optest_nlohmann_json)
optest_add_unit(optest_torchscript -O1 FOLDERS engine/torchscript USING optest::torch)
optest_add_unit(optest_main -O0 FOLDERS gtest_main USING optest::gtest optest_cli11)
add_library(optest_program OBJECT EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(optest_program PRIVATE optest::options)

# Of each inline function the linker keeps the first copy, so the optimised ones come first.
add_library(optest_engine SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:optest_testing>
  $<TARGET_OBJECTS:optest_with_json> $<TARGET_OBJECTS:optest_running>
  $<TARGET_OBJECTS:optest_torchscript>)
target_link_libraries(optest_engine PUBLIC optest::torch Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(optest_engine PRIVATE LINKER:-Bsymbolic-functions)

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
