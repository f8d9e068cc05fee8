"""libsr_all_kernels.so, each time in a process of its own."""

import sys

import pytest

from benchmarks.kernels import probe
from benchmarks.plugins import ROOT
from codegen.common.locks import locked

BOTH = """
import sys, torch
from benchmarks.kernels.probe import OpGraphs, module
for library in sys.argv[1:]:
    torch.ops.load_library(library)
for op in ("mul.Tensor", "atan2", "sin", "embedding", "view"):
    assert module(OpGraphs(op).as_output()).kernels()[0][2] == "libsr_all_kernels", op
product = module(OpGraphs("mul.Tensor").as_intermediate())
for x in (torch.rand(3), torch.rand(3), torch.rand(4).double()):
    torch.testing.assert_close(product.run((x, x))[0], x * x)
"""


@pytest.fixture(scope="module")
def built(build_dir):
    with locked(build_dir):
        probe.build(build_dir, "sr_all_kernels")
    return build_dir


@pytest.mark.parametrize(
    ("instructions", "tests"),
    [
        (None, ["fast", "test_random_graphs.py", "test_ownership.py"]),
        ("avx2", ["fast/test_random_calls.py"]),
        ("default", ["fast/test_random_calls.py"]),
    ],
)
def test_its_own_tests(run, built, instructions, tests):
    env = {"SR_KERNELS": "all", "SR_KERNELS_BUILD": built, "SR_KERNELS_SEEDS": 150}
    env |= {"ATEN_CPU_CAPABILITY": instructions, "OMP_NUM_THREADS": 1}
    paths = [f"tests/kernels/{name}" for name in tests]
    run(sys.executable, "-m", "pytest", "-qx", "-pno:cacheprovider", *paths, env=env, status=0)


@pytest.mark.parametrize("names", [("kernels", "all_kernels"), ("all_kernels", "kernels")])
def test_both_libraries_load_in_either_order(run, built, names):
    libraries = [built / f"libsr_{name}.so" for name in ("probe", *names)]
    run(sys.executable, "-c", BOTH, *libraries, status=0)


def test_the_suite_needs_no_known_failure_for_it(built, codegen_test):
    ops = "mul,div,sigmoid,tanh,addmm,linear,cat,stack,layer_norm,softmax,narrow,sum,gelu,conv1d,to"
    checks = "--checks", "static_runtime,graphs,rejection", "--no-known-failures"
    results = codegen_test("--kernels", "all", "--ops", ops, *checks, status=0).results
    assert results["kernels"] == "all"
    assert (
        {"out", "native"}
        <= {op["kernel"] for op in results["ops"].values()}
        <= {"out", "native", "fallback", None}
    )


def test_the_example_serves_one_model_from_python_and_from_cpp(run, built, tmp_path):
    example, library = ROOT / "examples/serving", built / "libsr_all_kernels.so"
    printed = run(sys.executable, example / "serve.py", library, cwd=tmp_path, status=0).stdout
    folder = built / "serving_example"
    run("cmake", "-S", example, "-B", folder, "-G", "Ninja", status=0)
    run("ninja", "-C", folder, status=0)
    from_cpp = run(folder / "serve", library, tmp_path / "model.pt", status=0).stdout
    assert float(from_cpp) == pytest.approx(float(printed), abs=2e-4)
