# make        sets up .venv/, generates, builds, runs the op tests and prints the summary
# make test   runs the project's own checks and tests, as CI does
# docs/building.md and docs/contributing.md describe the other targets.

PYTHON ?= python3
ARGS ?=
BIN := .venv/bin
READY := .venv/installed.stamp
CPP_FILES = find $(wildcard cpp tests examples benchmarks) -type d -name 'build*' -prune \
	-o -name generated -prune -o \( -name '*.cpp' -o -name '*.h' \) -exec

.PHONY: all setup test lint format sanitize try-torch offline-kit cuda-offline-build cuda-offline clean
.NOTPARALLEL:

all: $(READY)
	$(BIN)/python -m codegen generate
ifeq ($(ARGS),)
	$(BIN)/cmake -S cpp -B build -G Ninja -DCMAKE_MAKE_PROGRAM="$(CURDIR)/$(BIN)/ninja" --log-level=WARNING
	$(BIN)/ninja -C build
	build/op_tests --brief
else
	$(BIN)/python -m codegen test $(ARGS)
endif

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
	  sys.exit("Python 3.11 or later is needed. Name one with: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

test: export PATH := $(CURDIR)/$(BIN):$(PATH)
test: lint
	$(BIN)/python -m codegen check
	$(BIN)/cmake -S cpp -B build -G Ninja -DOPTEST_WERROR=ON
	$(BIN)/cmake --build build
	$(BIN)/python -m pytest -q --numprocesses 2 --dist loadfile $(ARGS)

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(CPP_FILES) $(BIN)/clang-format --dry-run --Werror {} +

format: $(READY)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(CPP_FILES) $(BIN)/clang-format -i {} +

sanitize: export PATH := $(CURDIR)/$(BIN):$(PATH)
sanitize: $(READY)
	cpp/kernels/sanitize.sh $(ARGS)

# Another release of torch, by default the newest, in an environment and a build of its own.
SCRATCH = build-torch-$(or $(RELEASE),newest)-$(notdir $(PYTHON))
try-torch:
	test -x $(SCRATCH)/venv/bin/pip || $(PYTHON) -m venv $(SCRATCH)/venv
	$(SCRATCH)/venv/bin/python -m pip install --quiet --upgrade \
	  'torch$(if $(RELEASE),==$(RELEASE))' --editable .
	$(SCRATCH)/venv/bin/python -m codegen test --build-dir $(SCRATCH) \
	  --results $(SCRATCH)/results.json $(ARGS)

# What a machine with no network needs besides torch, NumPy, CMake, ninja and a compiler.
KIT_PYTHON ?= 3.12
KIT_PACKAGES = import re, tomllib; \
	print(*(d for d in tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"] \
	        if not re.match(r"(torch|numpy|cmake|ninja)\b", d)))
offline-kit: $(READY)
	$(BIN)/cmake -DDESTINATION=third_party -P cpp/cmake/Fetch.cmake
	rm -rf third_party/python
	$(BIN)/python -m pip install --quiet --no-compile --target third_party/python \
	  --python-version $(KIT_PYTHON) --only-binary :all: $$($(BIN)/python -c '$(KIT_PACKAGES)')

OFFLINE = PYTHONPATH=third_party/python OPTEST_THIRD_PARTY=third_party XDG_CACHE_HOME="$(CURDIR)/build-cuda" \
	$(PYTHON) -m codegen test --build-dir build-cuda
SHARD_OF = $(subst /, ,$(SHARD))
third_party/python:
	@echo 'Run `make offline-kit` where there is a network, and bring third_party/.'; exit 2

# One op on the CPU shows that what was built runs.
cuda-offline-build: | third_party/python
	$(OFFLINE) --ops neg

cuda-offline: | third_party/python
	$(if $(SHARD),GTEST_SHARD_INDEX=$(word 1,$(SHARD_OF)) GTEST_TOTAL_SHARDS=$(word 2,$(SHARD_OF))) \
	  $(OFFLINE) --device cuda --results build-cuda/results$(if $(SHARD),-$(word 1,$(SHARD_OF))).json $(ARGS)

clean:
	rm -rf build build-cuda build-torch-*
