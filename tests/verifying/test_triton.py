"""The Triton example. Triton is no dependency, so this runs only where it is installed."""

import sys
from importlib.util import find_spec

import pytest
import torch

from benchmarks.plugins import ROOT

pytestmark = pytest.mark.skipif(not find_spec("triton"), reason="needs triton")

SOURCE = (ROOT / "examples/triton/layer_norm.py").read_text()


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("", ""),
        ("tl.program_id(0).to(tl.int64)", "tl.program_id(0) + 0"),
        ("x + row * row_stride", "x + row * width"),
        ("triton.next_power_of_2(width)", "min(triton.next_power_of_2(width), 1024)"),
        ("/ width, 0.0)", "/ BLOCK, 0.0)"),
    ],
)
def test_the_example_passes_and_its_usual_faults_fail(run, tmp_path, right, wrong):
    assert right in SOURCE
    (script := tmp_path / "layer_norm.py").write_text(SOURCE.replace(right, wrong))
    env = {"TRITON_INTERPRET": int(not torch.cuda.is_available())}
    done = run(sys.executable, script, env=env, status=1 if wrong else 0)
    assert "layer_norm fails" in done.stderr if wrong else "cases passed" in done.stdout
