"""Graphs of many ops give eager's results while their inputs grow and shrink.

SR_KERNELS_SEEDS=5000 runs more of them. With SR_KERNELS=all their dtypes change too, which the
hand-written stock kernels do not survive.
"""

import os

import pytest
from random_graphs import draw_program

from benchmarks.kernels import probe

SEEDS = int(os.environ.get("SR_KERNELS_SEEDS", "400"))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_random_graph(seed):
    draw_program(seed, changes_dtypes=probe.REPLACES_ALL).check()
