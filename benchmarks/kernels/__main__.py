"""Times every kernel of ours against what stock Static Runtime runs, and prints ratios.

A ratio is stock's time over ours, so above 1 ours is faster. Both are minima of thread CPU time
over short interleaved slices, on one thread.
"""

import csv
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import geometric_mean

import click
import torch

from benchmarks.kernels import model, probe
from benchmarks.kernels.chains import CHANGING, SIZES, contests_of
from benchmarks.kernels.contest import Contest
from codegen.installation import packaged_native_functions
from codegen.plan.data import plan_data
from codegen.plan.kernels.all_kernels import plan_all_kernels
from codegen.plan.kernels.calls import StructuredCalls
from codegen.plan.kernels.plan import KernelPlan, plan_kernels
from codegen.plan.suite import make_plan
from codegen.read.native import read_aten
from codegen.read.ops import Op
from codegen.read.selection import exactly, select
from codegen.read.sources import Sources
from codegen.render.templating import json_text

FLOOR = 0.95
PASSES, SECONDS_A_PASS = 3, 0.004
RETRIES, SECONDS_A_RETRY = 6, 0.015
STRUCTURED = ("unary", "binary", "ternary", "reductions", "other structured")
COLUMNS = (*SIZES, CHANGING)
Contests = Mapping[tuple[str, int | str], Contest]


def family(op: Op, plan: KernelPlan) -> str:
    if not (op.group and op.group.structured):
        return "wrappers" if isinstance(plan.calls, StructuredCalls) else f"other {plan.promise}"
    if "reduction" in op.tags:
        return "reductions"
    tensors = sum(argument.type.is_tensor_like() for argument in op.schema.arguments.flat_all)
    iterates = op.group.out.structured_inherits and tensors <= 3
    return STRUCTURED[tensors - 1] if iterates else "other structured"


def can_be_chained(op: Op) -> bool:
    """A factory's call would be folded into a constant."""
    takes_tensor = any(argument.type.is_tensor_like() for argument in op.schema.arguments.flat_all)
    return takes_tensor and not op.schema.is_mutable


def measure(contests: Contests) -> None:
    for _ in range(PASSES):
        for contest in contests.values():
            contest.measure(SECONDS_A_PASS)
    # More samples only bring both minima nearer to the truth.
    for _ in range(RETRIES):
        for contest in contests.values():
            if contest.ratio < FLOOR:
                contest.measure(SECONDS_A_RETRY)


def print_means(title: str, names: Iterable[str], contests: Contests) -> None:
    names = list(names)
    cells = []
    for column in COLUMNS:
        ratios = [contests[name, column].ratio for name in names if (name, column) in contests]
        cells.append(f"{geometric_mean(ratios):.2f}x ({len(ratios)})" if ratios else "")
    print(f"{title:18}" + "".join(f"{cell:>14}" for cell in cells))


def print_report(families: Mapping[str, str], contests: Contests) -> None:
    print("Geometric mean (ops), by elements; targets for structured ops: 2x at 64, 1.3x at 1024")
    print(" " * 18 + "".join(f"{column:>14}" for column in COLUMNS))
    print_means("structured", (n for n in families if families[n] in STRUCTURED), contests)
    for title in (*STRUCTURED, *sorted(set(families.values()) - set(STRUCTURED))):
        indent = "  " if title in STRUCTURED else ""
        print_means(indent + title, (n for n in families if families[n] == title), contests)
    losses = sorted((c.ratio, key) for key, c in contests.items() if c.ratio < FLOOR)
    print(f"Below {FLOOR}x: {len(losses)} of {len(contests)} measurements")
    for ratio, (name, column) in losses:
        print(f"  {ratio:.2f}x {name} ({column})")
    if untimed := sorted(set(families) - {name for name, _ in contests}):
        print(f"Not timed, for want of inputs that stock accepts: {', '.join(untimed)}")


def write_csv(path: Path, families: Mapping[str, str], contests: Contests) -> None:
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["op", "family", "elements", "stock_ns", "ours_ns"])
        for (name, column), contest in contests.items():
            times = (round(s * 1e9) for s in (contest.stock_seconds, contest.our_seconds))
            rows.writerow([name, families[name], column, *times])


@click.command(help=__doc__)
@click.option("--build-dir", type=Path, default="build")
@click.option("--ops", default="*", help="Names or globs, separated by commas.")
@click.option("--csv", "csv_path", type=Path, help="Also write every op's times to this file.")
def main(build_dir: Path, ops: str, csv_path: Path | None) -> None:
    probe.build(build_dir, "sr_samples")
    probe.load_probe(build_dir)
    torch.ops.load_library(build_dir / "libsr_samples.so")
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)

    aten = read_aten(packaged_native_functions())
    usual = plan_kernels(aten)
    plans = {name: plan for name, plan in usual.items() if plan.calls}
    if probe.REPLACES_ALL:  # the ops in which it differs
        others = plan_all_kernels(aten, usual).plans
        plans = {name: plan for name, plan in others.items() if can_be_chained(aten.ops[name])}
    families = {
        n: family(aten.ops[n], plans[n]) for n in select(ops.split(","), {n: n for n in plans})
    }
    data = plan_data(make_plan(Sources(ops=tuple(map(exactly, families)))))
    alone = {op["name"]: json_text(data | {"ops": [op]}) for op in data["ops"]}
    contests = {
        (name, column): contest
        for name in families
        for column, contest in contests_of(name, alone[name]).items()
        if contest.stock_runs()
    }
    whole_model = model.model_contest()
    probe.load_kernels(build_dir)
    whole_model.enter_ours()
    for (name, _), contest in contests.items():
        contest.enter_ours()
        assert contest.kernels()[0][2] == probe.OURS, f"{name} does not run our kernel"

    measure(contests)
    whole_model.measure(seconds=2)
    print_report(families, contests)
    kinds = Counter(plan.promise for plan in plans.values())
    print(
        f"Ops with a kernel: {len(plans)} ({kinds['out']} out, {kinds['native']} native); aim 520"
    )
    libraries = [library for _, _, library in whole_model.kernels()]
    print(
        f"Whole model: {whole_model.ratio:.2f}x, {whole_model.stock_seconds * 1e6:.1f} to "
        f"{whole_model.our_seconds * 1e6:.1f} us ({model.DESCRIPTION}; "
        f"{libraries.count(probe.OURS)} of {len(libraries)} nodes are ours)"
    )
    if csv_path:
        write_csv(csv_path, families, contests)


if __name__ == "__main__":
    main()
