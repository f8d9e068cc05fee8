# What the generated kernels run on. It is one unit, so that Static Runtime's headers are parsed
# once and the path of a kept plan is inlined whole.
file(GLOB sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(optest_kernel_support OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(optest_kernel_support PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(optest_kernel_support PUBLIC optest::options optest::torch)
target_compile_options(optest_kernel_support
  PUBLIC -fvisibility=hidden -fvisibility-inlines-hidden -fno-plt
  PRIVATE -O2 -fno-semantic-interposition
  INTERFACE -Os)
# Static Runtime's registries point into the library, so it must never be unloaded.
target_link_options(optest_kernel_support INTERFACE LINKER:-z,nodelete)

# What libsr_all_kernels.so has besides: the fast paths, and their loops for each set of instructions.
file(GLOB sources CONFIGURE_DEPENDS fast/*.cpp)
add_library(optest_fast_paths OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(optest_fast_paths PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(optest_fast_paths PRIVATE optest::options optest::torch)
# GCC cannot see that a node of more than five inputs keeps them elsewhere.
target_compile_options(optest_fast_paths PRIVATE -O2 -fvisibility=hidden -fno-plt -Wno-array-bounds)

function(optest_add_loops name capability)
  add_library(optest_${name} OBJECT EXCLUDE_FROM_ALL loops/loops.cpp)
  target_link_libraries(optest_${name} PRIVATE optest::options optest::torch)
  target_compile_definitions(optest_${name}
    PRIVATE LOOPS=${name} CPU_CAPABILITY=${capability} CPU_CAPABILITY_${capability})
  target_compile_options(optest_${name}
    PRIVATE -O2 -ftree-vectorize -ffp-contract=off -fno-math-errno -fvisibility=hidden -fno-plt ${ARGN})
  target_sources(optest_fast_paths INTERFACE $<TARGET_OBJECTS:optest_${name}>)
endfunction()

# Of each inline function the linker keeps the first copy, so the portable ones come first.
target_sources(optest_fast_paths INTERFACE $<TARGET_OBJECTS:optest_fast_paths>)
optest_add_loops(portable_loops DEFAULT)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  optest_add_loops(avx2_loops AVX2 -mavx2 -mfma -mf16c -mtune=haswell)
  optest_add_loops(avx512_loops AVX512 -mavx512f -mavx512bw -mavx512vl -mavx512dq -mfma -mf16c
    -mtune=skylake-avx512 -Wno-uninitialized -Wno-maybe-uninitialized)
endif()

# For the kernels' tests and benchmarks, which build it by name.
add_library(sr_probe SHARED EXCLUDE_FROM_ALL probe/probe.cpp)
target_link_libraries(sr_probe PRIVATE optest::options optest::torch)
set_target_properties(sr_probe PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# For the benchmark: an op's stated case, at any size.
add_library(sr_samples SHARED EXCLUDE_FROM_ALL probe/samples.cpp)
target_link_libraries(sr_samples PRIVATE optest::options optest_engine)
set_target_properties(sr_samples PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
