"""The check `distribution`, on kernels that replace ATen's and on a custom op."""

import json

import pytest

# Each is right, though it draws other numbers than stock's, unless FAULT names it.
KERNELS = """
import os, torch

FAULT = os.environ.get("FAULT")

def uniform(like):
    if FAULT == "stuck":
        return torch.rand(like.shape, dtype=torch.float64, generator=torch.Generator())
    return torch.rand(like.shape, dtype=torch.float64)

def exponential_(x, lambd=1.0, *, generator=None):
    draws = -torch.log1p(-uniform(x))
    if FAULT == "halves":
        half = x.numel() // 2
        draws.view(-1)[x.numel() - half :] = draws.view(-1)[:half].clone()
    return x.copy_(draws * lambd if FAULT == "scale" else draws / lambd)

def geometric_(x, p, *, generator=None):
    draws = (torch.log1p(-uniform(x)) / torch.tensor(-p).double().log1p()).floor() + 1
    return x.copy_(draws.masked_fill(draws == 20, -1) if FAULT == "outside" else draws)

library = torch.library.Library("aten", "IMPL")
library.impl("exponential_", exponential_, "CPU")
library.impl("geometric_", geometric_, "CPU")
"""
JITTER = """
import os, torch

@torch.library.custom_op("noise::jitter", mutates_args=())
def jitter(x: torch.Tensor, width: float) -> torch.Tensor:
    draws = torch.rand_like(x) - 0.5 if "FAULT" in os.environ else torch.randn_like(x)
    return x + width * draws
"""


@pytest.fixture
def kernels(codegen_test, tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)
    arguments = "--import", "kernels.py", "--ops", "exponential,geometric"
    return lambda **keywords: codegen_test(
        *arguments, "--checks", "distribution", cwd=tmp_path, **keywords
    ).results["ops"]


@pytest.fixture
def jitter(codegen_test, tmp_path):
    def call(distribution, **keywords):
        entry = {"args": {"width": "one_of(0.5, 2.0)"}, "distribution": distribution}
        entry["dtypes"] = ["float32", "float64"]
        (tmp_path / "values.yaml").write_text(json.dumps({"ops": {"noise::jitter": entry}}))
        arguments = "--import", "noise.py", "--overrides", "values.yaml"
        return codegen_test(*arguments, cwd=tmp_path, **keywords)

    (tmp_path / "noise.py").write_text(JITTER)
    return call


def test_right_kernels_pass(kernels):
    assert [its["checks"]["distribution"] for its in kernels(status=0).values()] == ["passed"] * 2


@pytest.mark.parametrize(
    ("fault", "op", "cause"),
    [
        ("scale", "exponential", "draws lie in the lowest"),
        ("stuck", "exponential", "draws"),
        ("halves", "exponential", "apart depend on each other"),
        ("outside", "geometric", "draws -1"),
    ],
)
def test_a_wrong_kernel_fails_and_so_does_its_script(kernels, run_scripts, fault, op, cause):
    failure = kernels(env={"FAULT": fault}, status=1)[op]["failures"][0]
    assert cause in failure["message"]
    assert run_scripts([failure["script"]]) == ["ok"]
    assert run_scripts([failure["script"]], env={"FAULT": fault})[0].startswith("AssertionError")


def test_a_custom_op_is_held_to_its_entry_by_default(jitter):
    distribution = "aten.special_ndtr((result - x) / width)"
    right = jitter(distribution, status=0).results["ops"]["noise::jitter"]
    assert right["checks"]["distribution"] == "passed"
    assert "[distribution]" in jitter(distribution, env={"FAULT": 1}, status=1).stdout


@pytest.mark.parametrize("distribution", ["aten.sum(result)", "0.5"])
def test_one_that_gives_no_probability_for_each_draw_is_refused(jitter, distribution):
    assert "the `distribution` of noise::jitter" in jitter(distribution, status=2).stderr


def test_atens_ops_are_judged_and_their_faults_confirmed(codegen_test, run_scripts):
    selection = "*rand*,normal*,uniform,poisson,b*ial,multinomial,bernoulli,*dropout,rrelu"
    ops = codegen_test("--checks", "distribution", "--ops", selection, status=0).results["ops"]
    assert sum(its["checks"].get("distribution") == "passed" for its in ops.values()) >= 25
    scripts = [failure["script"] for failure in ops["randint"]["failures"]]
    assert [ending[:14] for ending in run_scripts(scripts)] == ["AssertionError"]
