cmake_minimum_required(VERSION 3.25)
project(sim LANGUAGES CXX)

include(../../cpp/cmake/Torch.cmake)

add_library(sim SHARED device.cpp)
target_link_libraries(sim PRIVATE optest::torch)
