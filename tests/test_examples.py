"""The custom-op example, as its page tells a user to run it, and with the faults that it avoids."""

import os
import shutil
import sys

import pytest

from benchmarks.plugins import ROOT

EXAMPLE = ROOT / "examples/custom_ops"


@pytest.fixture(scope="module")
def library(plugin):
    return plugin("examples/custom_ops/ops.cpp")


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "project", ignore=shutil.ignore_patterns("build"))


def test_its_own_cmake_project_builds_and_passes(run, build_dir):
    folder = build_dir / "custom_ops_example"
    python = f"-DPython3_EXECUTABLE={sys.executable}"
    run("cmake", "-S", EXAMPLE, "-B", folder, "-G", "Ninja", python, status=0)
    # Building the engine once more would take a tenth of CI's time.
    if "ALL_CHECKS" not in os.environ:
        assert "op_tests" in run("ninja", "-C", folder, "-t", "commands", status=0).stdout
        run("ctest", "--test-dir", folder, "--no-tests=error", "-R", "is_fresh", status=0)
        return
    run("ninja", "-C", folder, "-j2", status=0)
    output = run("ninja", "-C", folder, "test", status=0).stdout
    assert "generated_is_fresh" in output and "op_tests.cpu" in output


def test_only_its_ops_run_with_every_check(codegen_test, library):
    ops = codegen_test("--load", library, cwd=EXAMPLE, status=0).results["ops"]
    assert list(ops) == ["myops::add_rows", "myops::scale"]
    assert {"eager", "layout", "out", "in_place", "precision"} <= set(ops["myops::scale"]["checks"])


def test_a_stride_bug_is_named_with_no_values_and_no_reference(codegen_test, plugin, project):
    source = project / "stride_bug.cpp"
    source.write_text((EXAMPLE / "ops.cpp").read_text().replace("self.contiguous()", "self"))
    (project / "pyproject.toml").unlink()
    schemas = project / "ops.yaml"
    schemas.write_text("".join(schemas.read_text().splitlines(keepends=True)[:3]))
    arguments = "--schemas", "ops.yaml", "--load", plugin(source)
    entry = codegen_test(*arguments, cwd=project, status=1).results["ops"]["myops::scale"]
    assert entry["checks"]["layout"] == "failed"
    assert entry["failures"][0]["traits"]["layout"] == "transposed"


def test_a_wrong_reference_fails(codegen_test, library, project):
    values = project / "values.yaml"
    values.write_text(
        values.read_text().replace("mul.Scalar", "div.Scalar").replace("rows)", "-rows)")
    )
    ops = codegen_test("--load", library, cwd=project, status=1).results["ops"]
    assert [entry["checks"]["eager"] for entry in ops.values()] == ["failed", "failed"]


def test_a_schema_that_differs_is_an_error_that_shows_both(codegen_test, library, project):
    schemas = project / "ops.yaml"
    schemas.write_text(schemas.read_text().replace("float factor", "Scalar factor"))
    error = codegen_test("--load", library, cwd=project, status=2).stderr
    assert "Scalar factor" in error and "float factor" in error


def test_a_missing_library_is_an_error(codegen_test):
    assert "--load" in codegen_test(cwd=EXAMPLE, status=2).stderr
