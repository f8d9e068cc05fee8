"""python -m benchmarks.loop: each step of the loop, for us and then for the incumbent."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from codegen.installation import packaged_native_functions, torch_folder

INCUMBENT = Path(__file__).with_name("incumbent")
CODEGEN = (sys.executable, "-m", "codegen")
JOBS = f"-j{len(os.sched_getaffinity(0))}"
# A compiler cache would hide the build.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.endswith("_LAUNCHER")},
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
}


@dataclass(frozen=True, order=True)
class Cost:
    cpu: float
    wall: float
    peak_gib: float  # of the largest single process

    def __str__(self) -> str:
        return f"{self.cpu:6.1f} CPU s {self.wall:6.1f} s {self.peak_gib:4.1f} GiB"


def cost_of(*command: object) -> Cost:
    start = time.monotonic()
    with tempfile.TemporaryFile("w+") as log:
        child = subprocess.Popen(list(map(str, command)), env=ENVIRONMENT, stdout=log, stderr=log)
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = status
        if status:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read()[-3000:]}")
    return Cost(used.ru_utime + used.ru_stime, time.monotonic() - start, used.ru_maxrss / 2**20)


def show(step: str, ours: Cost, theirs: Cost | None = None) -> None:
    beside = f" | {theirs} | {ours.cpu / theirs.cpu:5.2f}" if theirs else ""
    print(f"{step:34} {ours}{beside}", flush=True)


def measure(scratch: Path) -> None:
    ours, theirs, generated = scratch / "ours", scratch / "theirs", scratch / "generated"
    theirs.mkdir()
    print(f"{'':34} {'ours':31} | {'incumbent':31} | CPU ratio")

    generate = (*CODEGEN, "generate", "--out", generated)
    their_generate = (
        *(sys.executable, INCUMBENT / "generate.py", "-s", packaged_native_functions().parents[1]),
        *("-p", theirs / "kernels.cpp", "-t", theirs / "tests.cpp"),
    )
    check = (*CODEGEN, "check", "--out", generated)
    rounds = [[cost_of(*step) for step in (generate, their_generate, check)] for _ in range(3)]
    generating, their_generating, checking = map(min, zip(*rounds, strict=True))
    show("generate", generating, their_generating)
    show("check", checking, their_generating)

    libtorch = f"-DLIBTORCH={torch_folder().resolve()}"
    cost_of("cmake", "-S", Path(__file__).parents[2] / "cpp", "-B", ours, "-GNinja", libtorch)
    cost_of("cmake", "-S", INCUMBENT, "-B", theirs, "-GNinja", libtorch)
    show("clean build", cost_of("ninja", "-C", ours, JOBS), cost_of("ninja", "-C", theirs, JOBS))

    overrides = scratch / "values.yaml"
    one_op = (*CODEGEN, "test", "--build-dir", ours, "--overrides", overrides, "--ops", "hypot")
    for bound in (2, 3):  # the first only sets the suite up
        overrides.write_text(f"ops:\n  hypot:\n    args:\n      self: rand(S, 1, {bound})\n")
        editing = cost_of(*one_op)
    (theirs / "tests.cpp").touch()
    show("edit one override, to its result", editing, cost_of("ninja", "-C", theirs, JOBS))
    show("test --ops OP, nothing changed", cost_of(*one_op))

    results = scratch / "results.json"
    # One of the incumbent's tests has invalid inputs, and one takes minutes.
    their_run = (theirs / "tests", "--gtest_filter=-*_scaled_mm:*_kron")
    show("default run", cost_of(ours / "op_tests", "--results", results), cost_of(*their_run))
    cases = sum(op["cases"] for op in json.loads(results.read_text())["ops"].values())
    print(f"{cases:,} cases compared")


with tempfile.TemporaryDirectory() as folder:
    measure(Path(folder))
