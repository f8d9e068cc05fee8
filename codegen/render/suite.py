"""Turns a plan into the text of every generated file, by its path in the output folder."""

from collections import defaultdict
from collections.abc import Sequence
from zlib import crc32

from codegen.plan.data import plan_data
from codegen.plan.gtest_names import name_tests
from codegen.plan.suite import OpPlan, Plan
from codegen.render.kernels import render_all_kernels, render_kernels
from codegen.render.templating import environment

# A file costs the compiler a fixed time for gtest.h, and an edit recompiles one file.
OPS_PER_SHARD = 250
_LISTS = ("cases", "known_failures", "tolerances")  # with an entry on each line


def render(plan: Plan) -> dict[str, str]:
    tests = _tests(plan)
    raw = render_raw_values(plan)
    kernels = render_kernels(plan.kernels)
    others = render_all_kernels(plan.all_kernels) if kernels else {}
    lists = {"TEST": tests, "RAW": raw, "KERNEL": kernels, "ALL_KERNEL": others}
    sources = {
        kind: sorted(path for path in files if path.endswith(".cpp"))
        for kind, files in lists.items()
    }
    build = {
        "sources.cmake": _fill("sources.cmake", release=plan.release, sources=sources),
        "CMakeLists.txt": _fill("CMakeLists.txt"),
    }
    return dict(sorted((tests | raw | kernels | others | build).items()))


def _tests(plan: Plan) -> dict[str, str]:
    data, names = plan_data(plan), name_tests(plan.catalog.ops)
    tests = {
        name: {"data": its, "name": names[name], "schema": _schema(op)}
        for (name, op), its in zip(plan.ops.items(), data["ops"], strict=True)
    }
    ops = plan.ops.values()
    shards = _shards("ops", [op for op in ops if not op.hand_written])
    shards |= _shards("hand_written", [op for op in ops if op.hand_written])
    return {
        path: _fill("tests/ops.cpp", tests=[tests[op.op.name] for op in shard], lists=_LISTS)
        for path, shard in shards.items()
    } | {"tests/shared.cpp": _fill("tests/shared.cpp", shared=data)}


def _schema(plan: OpPlan) -> str:
    return plan.op.declared[0] if plan.op.declared else str(plan.op.schema)


def _shards(stem: str, ops: Sequence[OpPlan]) -> dict[str, list[OpPlan]]:
    # A power of two, so that few ops change their file when ops are added.
    count = 1 << (len(ops) // OPS_PER_SHARD).bit_length()
    shards = defaultdict(list)
    for op in ops:
        shards[f"tests/{stem}_{crc32(op.op.name.encode()) % count}.cpp"].append(op)
    return dict(shards)


def render_raw_values(plan: Plan) -> dict[str, str]:
    values = {
        binding.raw
        for op in plan.ops.values()
        for case in op.values.cases
        for binding in case
        if binding.raw
    }
    path = "tests/raw_values.cpp"
    return {path: _fill(path, values=sorted(values))} if values else {}


def _fill(template: str, **values: object) -> str:
    return environment().get_template(f"{template}.j2").render(values)
