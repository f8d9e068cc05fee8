# Defines optest::gtest from the first of: the parent project's GoogleTest, the sources in
# GOOGLETEST_DIR, an installed GoogleTest, and sources fetched into the build folder.
include("${CMAKE_CURRENT_LIST_DIR}/FetchGoogleTest.cmake")

set(GOOGLETEST_DIR "" CACHE PATH "A folder with GoogleTest's sources")

function(optest_define_gtest sources)
  if(NOT sources)
    set(sources "$ENV{GOOGLETEST_DIR}")
  endif()
  if(NOT sources AND NOT TARGET GTest::gtest)
    find_package(GTest 1.11 CONFIG QUIET GLOBAL)
  endif()
  if(TARGET GTest::gtest)
    add_library(optest_gtest INTERFACE)
    target_link_libraries(optest_gtest INTERFACE GTest::gtest)
    return()
  endif()

  if(NOT sources)
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/googletest")
    optest_fetch_googletest("${sources}")
  endif()
  file(REAL_PATH "${sources}/googletest" root)
  if(NOT EXISTS "${root}/src/gtest-all.cc")
    optest_refuse("GoogleTest was not found: GOOGLETEST_DIR is ${sources}, which has no "
      "googletest/src/gtest-all.cc. Point it at GoogleTest's sources, or unset it")
  endif()
  add_library(optest_gtest STATIC "${root}/src/gtest-all.cc")
  target_include_directories(optest_gtest SYSTEM PUBLIC "${root}/include" PRIVATE "${root}")
  target_compile_features(optest_gtest PUBLIC cxx_std_20)
  target_compile_options(optest_gtest PRIVATE -O0)
endfunction()

optest_define_gtest("${GOOGLETEST_DIR}")
add_library(optest::gtest ALIAS optest_gtest)
