# Defines the imported target optest::torch for the libtorch in LIBTORCH.
find_library(TORCH_CPU_LIBRARY torch_cpu PATHS "${LIBTORCH}/lib" NO_DEFAULT_PATH REQUIRED)
find_library(C10_LIBRARY c10 PATHS "${LIBTORCH}/lib" NO_DEFAULT_PATH REQUIRED)
add_library(optest::torch INTERFACE IMPORTED)
target_include_directories(optest::torch INTERFACE
  "${LIBTORCH}/include" "${LIBTORCH}/include/torch/csrc/api/include")
target_link_libraries(optest::torch INTERFACE "${TORCH_CPU_LIBRARY}" "${C10_LIBRARY}")
target_compile_features(optest::torch INTERFACE cxx_std_20)
target_compile_definitions(optest::torch INTERFACE NDEBUG)
