# Defines optest::gtest from the first of: the parent project's GoogleTest, the sources in
# GOOGLETEST_DIR, an installed GoogleTest, and sources fetched into the build folder.
include("${CMAKE_CURRENT_LIST_DIR}/FetchGoogleTest.cmake")

set(GOOGLETEST_DIR "" CACHE PATH "A folder with GoogleTest's sources")

function(optest_define_gtest sources)
  if(NOT sources AND NOT "$ENV{GOOGLETEST_DIR}" STREQUAL "")
    set(sources "$ENV{GOOGLETEST_DIR}")
    cmake_path(ABSOLUTE_PATH sources BASE_DIRECTORY "$ENV{PWD}")
  endif()
  set(usable FALSE)
  if(TARGET GTest::gtest)
    set(usable TRUE)
  elseif(NOT sources)
    find_package(GTest 1.11 CONFIG QUIET GLOBAL)
    if(GTest_FOUND)
      # One from conda may need a newer libstdc++ than the system's compiler has.
      try_compile(usable SOURCE_FROM_CONTENT main.cpp
        "namespace testing { void InitGoogleTest(); } int main() { testing::InitGoogleTest(); }"
        LINK_LIBRARIES GTest::gtest NO_CACHE)
    endif()
  endif()
  if(usable)
    add_library(optest_gtest INTERFACE)
    target_link_libraries(optest_gtest INTERFACE GTest::gtest)
    return()
  endif()

  if(NOT sources)
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/googletest")
    optest_fetch_googletest("${sources}")
  elseif(EXISTS "${sources}/googletest/src/gtest-all.cc")
    # Remembered, as ninja may configure again in another environment.
    set_property(CACHE GOOGLETEST_DIR PROPERTY VALUE "${sources}")
  else()
    set_property(CACHE GOOGLETEST_DIR PROPERTY VALUE "")
    optest_refuse("GoogleTest was not found: GOOGLETEST_DIR is ${sources}, which has no "
      "googletest/src/gtest-all.cc. Point it at GoogleTest's sources, or unset it")
  endif()
  set(root "${sources}/googletest")
  add_library(optest_gtest STATIC "${root}/src/gtest-all.cc")
  target_include_directories(optest_gtest SYSTEM PUBLIC "${root}/include" PRIVATE "${root}")
  target_compile_features(optest_gtest PUBLIC cxx_std_17)
  target_compile_options(optest_gtest PRIVATE -O0)
endfunction()

optest_define_gtest("${GOOGLETEST_DIR}")
add_library(optest::gtest ALIAS optest_gtest)
