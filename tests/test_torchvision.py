"""A real package's ops. This runs only where torchvision is installed; see docs/custom-ops.md."""

import sys
from importlib.util import find_spec

import pytest

from benchmarks.plugins import ROOT

pytestmark = pytest.mark.skipif(not find_spec("torchvision"), reason="needs torchvision")

EXAMPLE = ROOT / "examples/torchvision"


def crashes_in(ops):
    return {
        name.partition("::")[2]: (failure["traits"]["values"], failure["traits"]["size"])
        for name, op in ops.items()
        for failure in op["failures"]
        if failure["traits"]["symptom"] == "crash"
    }


def test_its_crashes_are_found_and_its_other_ops_pass(cli, with_results, tmp_path):
    done = with_results(cli, "test", "--build-dir", tmp_path, cwd=EXAMPLE, status=1)
    ops = done.results["ops"]
    assert crashes_in(ops) == {
        "deform_conv2d": ("nonfinite", "small"),
        "ps_roi_align": ("plain", "empty"),
        "roi_align": ("plain", "empty"),
    }
    assert sum(op["status"] == "passed" for op in ops.values()) == 4


def test_a_recorded_model_needs_no_yaml(run, cli, with_results, tmp_path):
    run(sys.executable, EXAMPLE / "record.py", cwd=tmp_path, status=0)
    arguments = "--import", "torchvision", "--trace", "detector.trace", "--ops", "torchvision::*"
    ops = with_results(cli, "test", *arguments, cwd=tmp_path, status=1).results["ops"]
    assert crashes_in(ops).keys() == {"deform_conv2d", "_deform_conv2d_backward"}
    assert {its["check"] for its in ops["torchvision::_roi_pool_backward"]["failures"]} == {
        "layout"
    }
    assert ops["torchvision::nms"]["status"] == ops["torchvision::roi_align"]["status"] == "passed"
