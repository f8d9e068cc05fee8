"""Times whole models side by side, on one thread and called from Python.

ONNX Runtime's column needs `onnxruntime` and `onnx`.
"""

import runpy
import statistics
import timeit
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path

import click
import torch

from benchmarks.kernels import probe
from benchmarks.models import awkward, contenders, held_out, tuned
from benchmarks.plugins import BUILD

ROUNDS = 40
SECONDS_OF_SLICE = 0.002


def microseconds(calls: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """The least of each, over slices that take turns."""
    counts = {
        name: max(int(SECONDS_OF_SLICE / min(timeit.repeat(call, number=1, repeat=20))), 3)
        for name, call in calls.items()
    }
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for name, call in calls.items():
            times[name].append(timeit.timeit(call, number=counts[name]) / counts[name] * 1e6)
    return {name: min(its) for name, its in times.items()}


@click.command(help=__doc__)
@click.option("--models", type=Path, help="Also those of MODELS in this Python file.")
@click.option("--aot-inductor", is_flag=True, help="At batch 1. It compiles for some minutes.")
def main(models: Path | None, aot_inductor: bool) -> None:
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.manual_seed(0)
    sets = {"tuned": tuned.MODELS, "held out": held_out.MODELS, "awkward": awkward.MODELS}
    if models:
        sets[models.stem] = runpy.run_path(str(models))["MODELS"]
    cases = {
        (batch, title, name): (make().eval(), draw(batch))
        for batch in (1, 16)
        for title, its in sets.items()
        for name, (make, draw) in its.items()
    }
    probe.build(BUILD, "sr_all_kernels")
    # A module keeps the kernels that it was made with.
    stock = {key: contenders.static_runtime(*case) for key, case in cases.items()}
    torch.ops.load_library(BUILD / "libsr_all_kernels.so")

    ratios = defaultdict(list)
    for (batch, title, name), (model, inputs) in cases.items():
        others: dict[str, contenders.Serve] = {}
        if find_spec("onnxruntime") and title != "awkward":
            others["ONNX Runtime"] = contenders.onnx_runtime
        if aot_inductor and batch == 1 and title != "awkward":
            others["AOTInductor"] = contenders.aot_inductor
        calls = {
            "ours": contenders.static_runtime(model, inputs),
            "stock": stock[batch, title, name],
        }
        calls |= {other: serve(model, inputs) for other, serve in others.items()}
        expected = model(*inputs).detach()
        for call in calls.values():
            result = call()
            actual = torch.as_tensor(result[0] if isinstance(result, list) else result)
            torch.testing.assert_close(actual, expected, rtol=1e-3, atol=1e-4)
        times = microseconds(calls)
        ours = times.pop("ours")
        for other, time in times.items():
            ratios[batch, title, other].append(time / ours)
        columns = (f"{other} {time:7.1f} ({time / ours:.2f}x)" for other, time in times.items())
        print(f"batch {batch:2} {name:17} ours {ours:6.1f} µs", *columns, sep="  ", flush=True)
    for (batch, title, other), its in ratios.items():
        mean = statistics.geometric_mean(its)
        print(f"batch {batch:2}, {title}, against {other}: {mean:.2f}x, least {min(its):.2f}x")


main()
