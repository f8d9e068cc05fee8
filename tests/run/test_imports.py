"""--import, schemas from the dispatcher, and references in Python."""

import re

import pytest

from benchmarks.plugins import ROOT

OPS = ROOT / "tests/plugins/python_ops.py"
VALUES = f"""
ops:
  pyops::*: {{dtypes: [float32, bfloat16]}}
  pyops::scale: {{reference: "{OPS}:plain_scale"}}
  pyops::square_into: {{reference: "{OPS}:plain_square"}}
  pyops::shifted: {{args: {{x: "pyops.scale(rand(S), 0.5)"}}}}
  pyops::count: {{skip: takes a dictionary}}
  pyops::pick: {{args: {{x: "rand([N, M])", index: "indices([K], N)"}}}}
"""


def statuses(done):
    return {name: entry["status"] for name, entry in done.results["ops"].items()}


@pytest.fixture
def values(tmp_path):
    (tmp_path / "values.yaml").write_text(VALUES)
    return "--overrides", tmp_path / "values.yaml"


def test_just_what_was_added_or_replaced_is_tested(codegen_test, values):
    done = codegen_test("--import", OPS, *values, status=0)
    custom = ["doubled", "pick", "scale", "shifted", "square_into"]
    tested = ["hardshrink", *(f"pyops::{name}" for name in custom)]
    assert statuses(done) == dict.fromkeys(tested, "passed") | {"pyops::count": "skipped"}
    ops = done.results["ops"]
    assert ops["pyops::doubled"]["checks"]["gradient"] == "passed"
    assert ops["pyops::shifted"]["checks"]["fake"] == "passed"
    assert "a fake kernel (pyops::doubled)" in done.stdout
    assert not {"gradient", "fake"} & ops["hardshrink"]["checks"].keys()


def test_wrong_ones_fail_with_scripts_that_repeat_the_import(codegen_test, values, run_scripts):
    done = codegen_test("--import", OPS, *values, env={"FAULTY": 1}, status=1)
    failed = {name: op["failures"][0] for name, op in done.results["ops"].items() if op["failures"]}
    checks = {name: failure["check"] for name, failure in failed.items()}
    assert checks == {
        "hardshrink": "eager",
        "pyops::scale": "eager",
        "pyops::shifted": "meta",
        "pyops::doubled": "gradient",
    }
    scripts = [failure["script"] for failure in failed.values()]
    assert all(end.startswith("AssertionError") for end in run_scripts(scripts, env={"FAULTY": 1}))
    assert run_scripts(scripts) == ["ok"] * 4
    assert re.search(r"codegen test .*--ops pyops::scale --import /.*python_ops.py", done.stdout)


def test_an_op_that_lacks_values_fails_alone_with_what_to_write(codegen_test):
    done = codegen_test("--import", OPS, "--ops", "pyops::pick,pyops::count,pyops::scale", status=1)
    assert statuses(done) == {
        "pyops::count": "failed",
        "pyops::pick": "failed",
        "pyops::scale": "passed",
    }
    assert "`ops: {pyops::pick: {args: {index: <a valid value>}}}`" in done.stdout
    assert "its inputs cannot be stated" in done.stdout


def test_a_library_needs_no_schemas_file(codegen_test, plugin):
    library = plugin("tests/plugins/serving/kernels.cpp")
    values = "--overrides", ROOT / "tests/plugins/serving/values.yaml"
    done = codegen_test("--load", library, *values, "--ops", "serving::rms_*", status=0)
    assert statuses(done) == {"serving::rms_norm": "passed"}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\n1 / 0", 'mine.py", line 2'),
        ("raise SystemExit(0)", "SystemExit: 0"),
        ("import os; os.abort()", "killed by SIGABRT"),
        ("import time; time.sleep(60)", "no answer within 2"),
        ("import torch._refs.linalg, torch.distributed.tensor", "registers no op"),
    ],
)
def test_an_import_that_goes_wrong_is_bad_input(codegen_test, tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    timeout = ["--timeout", 2] if "sleep" in source else []
    assert message in codegen_test("--import", "mine", *timeout, cwd=tmp_path, status=2).stderr


def test_a_reference_that_is_not_there_is_bad_input(codegen_test, tmp_path):
    (tmp_path / "values.yaml").write_text("ops: {pyops::scale: {reference: 'math:scale'}}")
    done = codegen_test("--import", OPS, "--overrides", tmp_path / "values.yaml", status=2)
    assert "the reference of pyops::scale: module 'math' has no attribute 'scale'" in done.stderr


def test_the_build_folders_op_tests_repeats_a_run_that_needs_python(
    codegen_test, cli, run, values, tmp_path
):
    cli("test", "--import", OPS, *values, "--ops", "pyops::scale", cwd=tmp_path, status=0)
    again = tmp_path / "build/op_tests", "--import", OPS, "--ops", "pyops::scale"
    assert "FAILED pyops::scale" in run(*again, env={"FAULTY": 1}, status=1).stdout
