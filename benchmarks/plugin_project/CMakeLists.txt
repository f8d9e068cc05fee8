# Builds one source file into a library for --load. The `plugin` fixture drives it.
cmake_minimum_required(VERSION 3.25)
project(plugin LANGUAGES CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(../../cpp/cmake/Torch.cmake)

add_library(plugin SHARED "${SOURCE}")
target_compile_definitions(plugin PRIVATE AT_PER_OPERATOR_HEADERS ${DEFINES})
target_compile_options(plugin PRIVATE -O0 -Wall -Wextra -Werror)
target_include_directories(plugin PRIVATE ../../cpp)
target_link_libraries(plugin PRIVATE optest::torch)
