"""--checks and --explore, and the checks that are off by default."""

import json

import pytest

OPS = """
import os, torch

@torch.library.custom_op("formulas::softsign", mutates_args=())
def softsign(x: torch.Tensor) -> torch.Tensor:
    is_seam = (x > 5) & (x < 6) & ("FAULTY" in os.environ)
    return x / (1 + x.abs()) * torch.where(is_seam, 1 + 1e-6 * x.sign(), 1)
"""


def test_only_the_named_checks_run_and_the_others_are_said_to_be_off(op_tests):
    done = op_tests("--ops", "neg", "--checks", "out,overlap", status=0)
    assert done.results["ops"]["neg"]["checks"] == {"out": "passed", "overlap": "passed"}
    assert "Checks that are off: eager, inputs" in done.stdout
    need_python = ["fake", "decomposition", "exact", "definition"]
    on_request = ["gradient", *need_python, "sparse", "overlap", "misuse"]
    assert op_tests("--ops", "neg").results["checks_off"] == on_request
    assert op_tests("--ops", "neg", "--checks", "all").results["checks_off"] == need_python


@pytest.mark.parametrize(
    ("checks", "cause"),
    [("overlapp", "the nearest is 'overlap'"), (",", "names no check"), ("exact", "none of the")],
)
def test_a_selection_that_checks_nothing_is_refused(op_tests, checks, cause):
    assert cause in op_tests("--ops", "neg", "--checks", checks, status=2).stderr


def test_exact_finds_what_is_wrong_in_every_dtype(codegen_test, tmp_path, run_scripts):
    (tmp_path / "formulas.py").write_text(OPS)
    entry = {"exact": "x / (1 + abs(x)) if abs(x) < 1e300 else unknown()", "dtypes": ["float64"]}
    (tmp_path / "values.yaml").write_text(json.dumps({"ops": {"formulas::softsign": entry}}))
    arguments = "--import", "formulas.py", "--overrides", "values.yaml", "--checks", "exact"
    right = codegen_test(*arguments, cwd=tmp_path, status=0).results["ops"]["formulas::softsign"]
    assert right["ulps"]["float64"] <= 2
    done = codegen_test(*arguments, cwd=tmp_path, env={"FAULTY": 1}, status=1)
    failure = done.results["ops"]["formulas::softsign"]["failures"][0]
    assert "ulps off" in failure["message"] and "x = torch.tensor([5." in failure["message"]
    assert run_scripts([failure["script"]]) == ["ok"]
    assert run_scripts([failure["script"]], env={"FAULTY": 1})[0].startswith("AssertionError")


def test_a_bad_formula_names_its_place(cli, tmp_path):
    (tmp_path / "values.yaml").write_text("ops:\n  neg:\n    exact: -selff\n")
    error = cli("explain", "neg", "--overrides", "values.yaml", cwd=tmp_path, status=2).stderr
    assert "values.yaml:3" in error and "'selff'" in error


def test_a_kernel_as_weak_as_stock_passes(planted):
    ops = "sigmoid,sinh,triu,linalg_vector_norm"
    mutants = [f"CPU {op} none" for op in ops.split(",")]
    planted(mutants, "--ops", ops, "--checks", "precision,overlap,misuse", status=0)


def test_exploring_adds_cases(op_tests):
    plain, explored = (
        op_tests("--ops", "neg", "--kernels", "stock", *more, status=0).results["ops"]["neg"]
        for more in ([], ["--explore", 1])
    )
    assert explored["cases"] > plain["cases"]


def test_a_known_fault_stays_excused_when_its_check_is_left_out(op_tests):
    options = "--ops", "multi_margin_loss,_sparse_csr_sum", "--checks", "static_runtime,out"
    op_tests(*options, status=0)
    op_tests(*options, "--no-known-failures", status=1)


WRAPS_ROUND = """
import torch

@torch.library.custom_op("wide::doubled", mutates_args=())
def doubled(x: torch.Tensor) -> torch.Tensor:
    result = (x * 2).contiguous()
    result.view(-1)[2**31 :] = 0
    return result
"""


def test_vast_finds_what_is_wrong_only_past_32_bits(codegen_test, tmp_path):
    (tmp_path / "wide.py").write_text(WRAPS_ROUND)
    (tmp_path / "values.yaml").write_text("ops:\n  wide::doubled: {dtypes: [int8]}\n")
    arguments = "--import", "wide.py", "--overrides", "values.yaml", "--checks", "eager"
    codegen_test(*arguments, cwd=tmp_path, status=0)
    done = codegen_test(*arguments, "--vast", cwd=tmp_path)
    if "GiB of free memory" in done.stderr:
        pytest.skip("too little memory")
    (failure,) = done.results["ops"]["wide::doubled"]["failures"]
    assert failure["traits"]["size"] == "vast"


ASSERTING = """
import torch

@torch.library.custom_op("trusting::scale", mutates_args=())
def scale(x: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    if x.dim() > weights.dim():
        raise RuntimeError("INTERNAL ASSERT FAILED")
    return x * weights
"""


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ({"check": "misuse", "symptom": "crash", "message": "SIGSEGV"}, 0),
        ({"check": "misuse", "symptom": "overwrites"}, 0),
        ({"check": "misuse", "symptom": "values"}, 1),
        ({"check": "misuse", "symptom": "crash", "probe": "index"}, 1),
        ({"symptom": "crash"}, 1),
    ],
)
def test_a_known_stray_access_may_end_in_any_way(codegen_test, tmp_path, keys, status):
    (tmp_path / "trusting.py").write_text(ASSERTING)
    entry = {"op": "trusting::scale", "reason": "trusts the rank", **keys}
    (tmp_path / "known.yaml").write_text(json.dumps({"known_failures": [entry]}))
    arguments = "--import", "trusting.py", "--known-failures", "known.yaml", "--checks", "misuse"
    op = codegen_test(*arguments, cwd=tmp_path, status=status).results["ops"]["trusting::scale"]
    assert [failure["traits"]["symptom"] for failure in op["failures"]] == ["raises"]


@pytest.mark.parametrize(("checks", "is_stale"), [("default", True), ("misuse", False)])
@pytest.mark.parametrize("keys", [{}, {"check": "eager"}])
def test_an_entry_is_stale_only_if_its_checks_ran(codegen_test, tmp_path, keys, checks, is_stale):
    (tmp_path / "ops.py").write_text(OPS)
    entry = {"op": "formulas::softsign", "symptom": "values", "reason": "was wrong", **keys}
    (tmp_path / "known.yaml").write_text(json.dumps({"known_failures": [entry]}))
    arguments = "--import", "ops.py", "--known-failures", "known.yaml", "--checks", checks
    op = codegen_test(*arguments, cwd=tmp_path, status=0).results["ops"]["formulas::softsign"]
    assert bool(op.get("stale")) == is_stale
