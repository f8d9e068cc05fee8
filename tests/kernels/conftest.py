"""`make sanitize` runs this folder on an instrumented build, which it names in SR_KERNELS_BUILD."""

import os
from pathlib import Path

import pytest
import torch

from benchmarks.kernels import probe
from codegen.common.locks import locked

# A process cannot unload a library, so test_all_kernels.py starts another for these.
collect_ignore = ["test_all_kernels.py" if probe.REPLACES_ALL else "fast"]


@pytest.fixture(scope="session")
def _loaded(request):
    if not (folder := os.environ.get("SR_KERNELS_BUILD")):
        folder = request.getfixturevalue("build_dir")
        with locked(folder):  # two ninjas in one folder make each other build again
            probe.build(folder)
    probe.load_probe(Path(folder))
    probe.load_kernels(Path(folder))


@pytest.fixture(scope="module", autouse=True)
def _poisoned(_loaded):
    probe.poison_new_memory()
    yield
    probe.poison_new_memory(False)


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)
