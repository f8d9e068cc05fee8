#!/bin/sh
# Runs the kernels' tests on instrumented builds of both libraries. Run it from the repository's root.
#   cpp/kernels/sanitize.sh            AddressSanitizer and UndefinedBehaviorSanitizer
#   cpp/kernels/sanitize.sh thread     ThreadSanitizer
set -eu
kind=${1:-address}
case $kind in
  # See Structured::as for why vptr is left out.
  address) flags='-fsanitize=address,undefined -fno-sanitize=vptr' runtime=libasan.so ;;
  thread) flags=-fsanitize=thread runtime=libtsan.so ;;
  *) echo "usage: $0 [address|thread]" >&2; exit 2 ;;
esac
folder=build/sanitize-$kind
compiler=${CXX:-g++}

cmake -S cpp -B "$folder" -G Ninja -DCMAKE_CXX_COMPILER="$compiler" \
  -DCMAKE_CXX_FLAGS="$flags -fno-sanitize-recover=all -g1"
cmake --build "$folder" --target sr_kernels sr_all_kernels sr_probe

# Python is not instrumented, so the runtime is preloaded, with the libstdc++ that it intercepts.
# Python frees little at exit, and libtorch's own locks are invisible to ThreadSanitizer.
preloaded="$($compiler -print-file-name=$runtime) $($compiler -print-file-name=libstdc++.so)"
export ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1
export OMP_NUM_THREADS=1 SR_KERNELS_BUILD="$folder"
LD_PRELOAD="$preloaded" python -m pytest -q --capture=sys tests/kernels \
  --ignore tests/kernels/test_all_kernels.py
LD_PRELOAD="$preloaded" SR_KERNELS=all python -m pytest -q --capture=sys tests/kernels/fast \
  tests/kernels/test_random_graphs.py tests/kernels/test_ownership.py
