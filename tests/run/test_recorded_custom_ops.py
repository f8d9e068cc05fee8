"""A recorded model gives the values of custom ops."""

import sys

import pytest

OPS = """
import os, torch

FAULTY = "FAULTY" in os.environ
library = torch.library.Library("boxes", "DEF")
library.define("crop(Tensor images, Tensor regions, Tensor order, float scale=1.0) -> Tensor")

def crop(images, regions, order, scale=1.0):
    if not all(0 <= image < len(images) for image in regions[:, 0].tolist()):
        os.abort()  # as a kernel does that trusts its caller
    if FAULTY:
        images = images.as_strided(images.shape, images.contiguous().stride())
    return images[regions[:, 0].long()].index_select(1, order) * regions[:, 1:2] * scale

library.impl("crop", crop, "CPU")
"""
MODEL = """
import codegen, torch, boxes
with codegen.record("model.trace"):
    for count in (5, 2000):
        regions = torch.stack([torch.arange(count) % 3, torch.randn(count)], 1)
        torch.ops.boxes.crop(torch.randn(3, 6).relu() - 0.1, regions, torch.tensor([5, 0, 2]))
"""


@pytest.fixture(scope="module")
def folder(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    (folder / "boxes.py").write_text(OPS)
    run(sys.executable, "-c", MODEL, cwd=folder, status=0)
    return folder


def test_values_that_may_be_indices_are_kept_and_the_smallest_call_is_swept(codegen_test, folder):
    results = codegen_test(
        "--import", "boxes.py", "--trace", "model.trace", cwd=folder, status=0
    ).results
    assert results["ops"]["boxes::crop"]["status"] == "passed"
    assert results["ops"]["boxes::crop"]["cases"] > 30
    assert results["ops"]["relu"]["status"] == "passed"
    assert results["trace"]["skipped"] == []


def test_a_fault_that_the_model_never_met_is_found(codegen_test, folder, run_scripts):
    arguments = "--import", "boxes.py", "--trace", "model.trace", "--ops", "boxes::*"
    done = codegen_test(*arguments, cwd=folder, env={"FAULTY": 1}, status=1)
    failure = done.results["ops"]["boxes::crop"]["failures"][0]
    assert failure["check"] == "layout"
    assert run_scripts([failure["script"]]) == ["ok"]
    assert run_scripts([failure["script"]], env={"FAULTY": 1})[0].startswith("AssertionError")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("T([3], i64)", "may hold indices"),
        ("T([3], i64, values=[0.5])", "not of its dtype"),
        ("T([3], i64, values=[[1]])", "flat list"),
    ],
)
def test_indices_are_never_guessed(codegen_test, folder, tmp_path, order, cause):
    call = f"((T([3, 6], f32), T([1, 2], f32, values=[0, 1]), {order}), {{}})"
    (trace := tmp_path / "a.trace").write_text(f"Operator: boxes.crop.default\ncnt: 1, {call}\n")
    done = codegen_test("--import", folder / "boxes.py", "--trace", trace, status=2)
    assert cause in done.stderr and "a.trace:2" in done.stderr
