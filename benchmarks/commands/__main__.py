"""Times every command and option on a small and a large input, which the seed draws."""

import json
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from benchmarks.commands.inputs import Inputs
from benchmarks.costs import CODEGEN, cost_of
from benchmarks.plugins import ROOT, build_plugin
from codegen.installation import torch_folder

MOST_CUSTOM_OPS = 2000
Command = Sequence[object]


def show(title: str, command: Callable[..., Command], *inputs: object, status: int = 0) -> None:
    """One row: the command on each input. The title says what they are."""
    costs = (str(cost_of(*command(each), status=status)) for each in inputs or [None])
    print(f"{title:62}", " | ".join(costs), flush=True)


def generating(scratch: Path, inputs: Inputs) -> None:
    def generate(*options: object) -> Command:
        return *CODEGEN, "generate", "--out", scratch / "generated", *options

    def check(*options: object) -> Command:
        return *CODEGEN, "check", "--out", scratch / "generated", *options

    def given(option: str, make: Callable[[int], Path]) -> Callable[[int], Command]:
        return lambda size: generate(option, make(size))

    show("--version, test --help", lambda words: (*CODEGEN, *words), ["--version"], ["test", "-h"])
    show("explain: 1 op, all", lambda name: (*CODEGEN, "explain", name), "gather", "*")
    show("generate --ops: 1 op, all", lambda ops: generate("--ops", ops), inputs.ops(1), "*")
    show("check: fresh", lambda _: check("--ops", "*"))
    show("check: stale", lambda _: check("--ops", "*", "--no-hand-written"), status=1)
    show("generate --no-hand-written", lambda _: generate("--no-hand-written"))
    for title, option, make, small, large in (
        ("cases", "--overrides", inputs.overrides, 1, 10_000),
        ("entries", "--known-failures", inputs.known_failures, 1, 10_000),
        ("ops", "--schemas", inputs.schemas, 1, MOST_CUSTOM_OPS),
        ("added ops", "--native-functions", inputs.native_functions, 1, 3000),
        ("rows of a log", "--trace", inputs.log, 10, 20_000),
        ("rows of CSV", "--trace", inputs.table, 10, 20_000),
        ("rows of Parquet", "--trace", inputs.parquet, 10, 20_000),
        ("Core ML layers", "--trace", inputs.program, 3, 5000),
    ):
        show(f"generate {option}: {small}, {large:,} {title}", given(option, make), small, large)


def testing(scratch: Path, inputs: Inputs) -> None:
    def test(*options: object) -> Command:
        return *CODEGEN, "test", "--build-dir", scratch / "build", *options

    custom = build_plugin(Path(__file__).with_name("many_ops.cpp"), [f"COUNT={MOST_CUSTOM_OPS}"])
    device = ROOT / "examples/simulated_device"
    on_device = "--load", build_plugin(device / "device.cpp"), "--device", "sim"
    selections = inputs.ops(1), inputs.ops(150)

    def own_ops(count: int) -> Command:
        return test("--schemas", inputs.schemas(count), "--load", custom)

    show("test --schemas: 1 op, with an empty cache", own_ops, 1)
    elsewhere = "--build-dir", scratch / "new"
    show("test --schemas: 1 op, in a new folder", lambda _: (*own_ops(1), *elsewhere))
    show("test --schemas: 2, 500 ops", own_ops, 2, 500)
    show("test --ops: 1 op, building the kernels", lambda _: test("--ops", selections[0]))
    for title, options in {
        "--ops": (),
        "--seed": ("--seed", 7),
        "--kernels stock": ("--kernels", "stock"),
        "--jobs 1": ("--jobs", 1),
        "--timeout": ("--timeout", 10),
        "--results": ("--results", scratch / "some.json"),
        "--libtorch": ("--libtorch", torch_folder()),
    }.items():
        show(f"test {title}: 1, 150 ops", lambda o, a=options: test(*a, "--ops", o), *selections)
    failing = (f"gelu,{ops}" for ops in selections)
    unexcused = test("--no-known-failures", "--timeout", 5, "--ops")
    show("test --no-known-failures: 2, 151 ops", lambda o: (*unexcused, o), *failing, status=1)
    junit = scratch / "build/op_tests", f"--gtest_output=xml:{scratch / 'junit.xml'}", "--ops"
    show("op_tests --gtest_output: 1, 150 ops", lambda ops: (*junit, ops), *selections)
    whole = "--results", scratch / "whole.json"
    show("test: all ops", lambda _: test(*whole))

    snapshots = {selections[0]: scratch / "one.snapshot", "*": scratch / "all.snapshot"}
    for option, more in (("--snapshot", ()), ("--against", ("--checks", "drift"))):
        runs = (test(option, path, *more, "--ops", ops) for ops, path in snapshots.items())
        show(f"test {option} {' '.join(more)}: 1 op, all", lambda command: command, *runs)
    for name, ops in (("one", "gelu"), ("all", "*")):
        red = "--no-known-failures", "--timeout", 5, "--results", scratch / f"red_{name}.json"
        cost_of(*test(*red, "--ops", ops), status=1)

    on_device = test(*on_device, "--known-failures", device / "known_failures.yaml", "--ops")
    show("test --device: 1, 150 ops", lambda ops: (*on_device, ops), "abs", selections[1])
    for option, make in (
        ("--overrides", inputs.overrides),
        ("--known-failures", inputs.known_failures),
    ):
        edited = (test(option, make(size), "--ops", "abs") for size in (1, 10_000))
        show(f"test {option}, edited: 1, 10,000 entries", lambda command: command, *edited)
    show("test --trace: 10, 20,000 rows", lambda n: test("--trace", inputs.log(n)), 10, 20_000)
    logs = inputs.log(10, largest=16), inputs.log(200, largest=64)
    show("test --full-size: 10, 200 rows", lambda log: test("--full-size", "--trace", log), *logs)


def reporting(scratch: Path) -> None:
    whole, small = scratch / "whole.json", scratch / "small.json"
    results = json.loads(whole.read_text())
    ops = list(results["ops"].items())
    small.write_text(json.dumps({**results, "ops": {"abs": results["ops"]["abs"]}}))
    shards = [scratch / f"shard{index}.json" for index in range(100)]
    for index, path in enumerate(shards):
        part = {"shard": {"index": index, "total": 100}, "ops": dict(ops[index::100])}
        path.write_text(json.dumps({**results, **part}))
    report, page = (*CODEGEN, "report"), scratch / "report.html"
    show("report: 1 op, all", lambda path: (*report, path), small, whole)
    show("report --html: 1 op, all", lambda path: (*report, path, "--html", page), small, whole)
    show("report --baseline: 1 op, all", lambda p: (*report, p, "--baseline", p), small, whole)
    show("report: 100 shards", lambda _: (*report, *shards))
    reds = scratch / "red_one.json", scratch / "red_all.json"
    show("report --html, red: 1 op, all", lambda p: (*report, p, "--html", page), *reds, status=1)
    accept = *CODEGEN, "accept", "--known-failures"
    show("accept: 1 op, all", lambda path: (*accept, path.with_suffix(".yaml"), path), *reds)


def from_python(scratch: Path) -> None:
    train = sys.executable, "-m", "benchmarks.commands.record"
    show("training: 1, 24 layers", lambda layers: (*train, layers), 1, 24)
    show("  under codegen.record", lambda layers: (*train, layers, scratch / "a.trace"), 1, 24)
    load = f"import torch; torch.ops.load_library('{scratch}/build/libsr_kernels.so')"
    show("import torch; and load the kernels", lambda code: (sys.executable, "-c", code),
         "import torch", load)  # fmt: skip


@click.command(help=__doc__)
@click.option("--seed", default=0)
@click.option("--generate-only", is_flag=True, help="Leave out what needs a build.")
def main(seed: int, generate_only: bool) -> None:
    print(f"{'':62} {'small':31} | large")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        inputs = Inputs(scratch, seed)
        generating(scratch, inputs)
        if not generate_only:
            testing(scratch, inputs)
            reporting(scratch)
            from_python(scratch)


main()
