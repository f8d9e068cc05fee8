cmake_minimum_required(VERSION 3.25)
project(myops LANGUAGES CXX)
enable_testing()

set(OPTEST_ARGUMENTS --load $<TARGET_FILE:myops>)
add_subdirectory(generated)

add_library(myops SHARED ops.cpp)
target_link_libraries(myops PRIVATE optest::torch)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME generated_is_fresh COMMAND Python3::Interpreter -m codegen check
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
