"""The check `definition`, on stock libtorch and on a kernel that replaces one."""

from codegen.definitions.table import expressions
from codegen.read.selection import exactly
from tests.engine.endings import confirms

SAME_KERNELS = {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2"}
# No stated case has such a diagonal. The hardswish is as wrong at minus infinity as stock's.
KERNELS = """
import os, torch

def tril(x, diagonal=0):
    limit = 0 if diagonal == 41 and "FAULTY" in os.environ else diagonal
    rows, columns = torch.arange(x.shape[-2]), torch.arange(x.shape[-1])
    return torch.where(columns - rows[:, None] <= limit, x, x.new_zeros(()))

def hardswish(x):
    return (x.double() * (x.double() + 3).clamp(0, 6) / 6).to(x.dtype)

library = torch.library.Library("aten", "IMPL")
library.impl("tril", tril, "CPU")
library.impl("hardswish", hardswish, "CPU")
"""


def test_each_judges_its_op_and_each_fault_is_confirmed(codegen_test, run_scripts):
    selection = "--ops", ",".join(map(exactly, expressions()))
    ops = codegen_test("--checks", "definition", *selection, env=SAME_KERNELS, status=0).results[
        "ops"
    ]
    assert set(ops) == set(expressions())
    assert [name for name, its in ops.items() if its["checks"]["definition"] == "skipped"] == []
    failures = [failure for its in ops.values() for failure in its["failures"]]
    failures = [failure for failure in failures if failure["check"] == "definition"]
    assert len(failures) >= 40
    assert not any("numpy" in failure["script"] for failure in failures)
    endings = run_scripts([failure["script"] for failure in failures], env=SAME_KERNELS)
    assert [
        (failure["message"], ending)
        for failure, ending in zip(failures, endings, strict=True)
        if not confirms(failure, ending)
    ] == []


def test_a_kernel_is_blamed_for_its_own_fault_alone(codegen_test, tmp_path, run_scripts):
    (tmp_path / "kernels.py").write_text(KERNELS)
    arguments = "--import", "kernels.py", "--checks", "definition"
    right = codegen_test(*arguments, cwd=tmp_path, status=0).results["ops"]
    assert {name: its["status"] for name, its in right.items()} == {
        "hardswish": "passed",
        "tril": "passed",
    }
    done = codegen_test(*arguments, cwd=tmp_path, env={"FAULTY": 1}, status=1)
    failure = done.results["ops"]["tril"]["failures"][0]
    assert failure["traits"]["arguments"] == "neighbour"
    assert run_scripts([failure["script"]]) == ["ok"]
    assert run_scripts([failure["script"]], env={"FAULTY": 1})[0].startswith("AssertionError")
