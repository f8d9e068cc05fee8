cmake_minimum_required(VERSION 3.25)
project(serve LANGUAGES CXX)

include(../../cpp/cmake/Torch.cmake)

add_executable(serve serve.cpp)
target_compile_definitions(serve PRIVATE AT_PER_OPERATOR_HEADERS)
target_link_libraries(serve PRIVATE optest::torch ${CMAKE_DL_LIBS})
