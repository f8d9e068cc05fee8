"""Decides what libsr_all_kernels.so runs for each op, where that differs from libsr_kernels.so."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from codegen.plan.kernels.fast_paths import FastPath, read_fast_paths
from codegen.plan.kernels.plan import KernelPlan, plan_kernel
from codegen.plan.kernels.tables import read_tables
from codegen.read.native import Aten


@dataclass(frozen=True)
class AllKernels:
    plans: Mapping[str, KernelPlan]  # with `calls` only where the other library has no such kernel
    fast_paths: tuple[FastPath, ...]


def plan_all_kernels(aten: Aten, filtered: Mapping[str, KernelPlan]) -> AllKernels:
    tables = read_tables()
    by_hand = tables.hand_written - tables.kept
    unfiltered = replace(
        tables, hand_written=tables.kept, guarded=frozenset(), replaced=tables.replaced | by_hand
    )
    fast_paths = read_fast_paths(aten)
    paths_of = defaultdict(list)
    for path in fast_paths:
        paths_of[path.op].append(path)
    plans = {}
    for name, before in filtered.items():
        plan = plan_kernel(aten.ops[name], aten, unfiltered) if name in by_hand else before
        paths = paths_of[name]
        if plan.calls is None and name not in tables.kept and (paths or plan.promise == "stock"):
            is_managed = bool(paths) and paths[0].is_managed
            reason = f"it calls the dispatcher, as {plan.reason}"
            plan = KernelPlan(name, "out" if is_managed else "native", reason)
        if paths:
            plan = replace(
                plan, reason=f"a fast path takes the usual calls; otherwise {plan.reason}"
            )
        if plan != before:
            plans[name] = plan if name in by_hand else replace(plan, calls=None)
    return AllKernels(plans, tuple(fast_paths))
