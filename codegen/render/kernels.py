"""Renders the planned kernels: one C++ file for each kind, as text under its relative path."""

from collections.abc import Iterable

from codegen.plan.kernels.all_kernels import AllKernels
from codegen.plan.kernels.calls import StructuredCalls
from codegen.plan.kernels.plan import KernelPlan, NativeCall, OutCalls
from codegen.plan.kernels.tables import read_tables
from codegen.render.templating import environment

_FILES = {StructuredCalls: "structured", OutCalls: "out", NativeCall: "native"}


def render_kernels(plans: Iterable[KernelPlan]) -> dict[str, str]:
    files = _tables(plans, prefix="")
    if files:  # whichever kernels a library has, any op may be in a graph with them
        template = environment().get_template("kernels/aliases.cpp.j2")
        names = sorted(read_tables().undeclared_aliases)
        files["kernels/aliases.cpp"] = template.render(names=names)
    return files


def render_all_kernels(plan: AllKernels) -> dict[str, str]:
    """What libsr_all_kernels.so has besides. CMake knows the files by their prefix."""
    files = _tables(plan.plans.values(), prefix="all_")
    if plan.fast_paths:
        template = environment().get_template("kernels/fast_paths.cpp.j2")
        functions = sorted({path.function for path in plan.fast_paths})
        files["kernels/all_fast_paths.cpp"] = template.render(
            paths=plan.fast_paths, functions=functions, number=_number
        )
    return files


def _tables(plans: Iterable[KernelPlan], prefix: str) -> dict[str, str]:
    ordered = sorted(plans, key=lambda plan: plan.name)
    files = {}
    for kind, stem in _FILES.items():
        if kernels := [plan for plan in ordered if isinstance(plan.calls, kind)]:
            headers = sorted({header for plan in kernels for header in _headers(plan)})
            template = environment().get_template(f"kernels/{stem}.cpp.j2")
            files[f"kernels/{prefix}{stem}.cpp"] = template.render(
                kind=stem, kernels=kernels, headers=headers
            )
    return files


def _number(value: float) -> str:
    return repr(value).replace("inf", "INFINITY")


def _headers(plan: KernelPlan) -> list[str]:
    match plan.calls:
        case StructuredCalls(header=header):
            return [header]
        case OutCalls(functional=functional, out=out):
            return [functional.header, out.header]
        case NativeCall(functional=functional):
            return [functional.header]
        case None:
            return []
