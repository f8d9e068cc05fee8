"""Builds and runs Static Runtime modules through cpp/kernels/probe, for tests and benchmarks."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from codegen.installation import torch_folder
from codegen.run import cmake

# SR_KERNELS=all has the tests and the benchmarks use the library that replaces every kernel.
REPLACES_ALL = os.environ.get("SR_KERNELS") == "all"
OURS = "libsr_all_kernels" if REPLACES_ALL else "libsr_kernels"


def build(folder: Path, *more_targets: str) -> None:
    """Brings the probe and the kernels of the committed generated/ up to date."""
    cmake.configure(folder, torch_folder().resolve())
    for target in (OURS.removeprefix("lib"), "sr_probe", *more_targets):
        cmake.build(folder, target, jobs=None)


def load_probe(folder: Path) -> None:
    torch.classes.load_library(folder / "libsr_probe.so")


def load_kernels(folder: Path) -> None:
    """Modules that exist already keep their stock kernels."""
    torch.ops.load_library(folder / f"{OURS}.so")


def poison_new_memory(enabled: bool = True) -> None:
    """Fills it with NaNs, so that an earlier run's result cannot pass for this one's."""
    torch.ops.sr_probe.poison_new_memory(enabled)


def module(graph: str, constants: Sequence[Any] = (), manage_outputs: bool = False) -> Any:
    return torch.classes.sr_probe.Module(graph, tuple(constants), manage_outputs)


def overload(name: str) -> Any:
    base, _, suffix = name.partition(".")
    return getattr(getattr(torch.ops.aten, base), suffix or "default")


def eager(name: str, arguments: Sequence[Any]) -> tuple[Any, ...]:
    """The op's results, for arguments in the schema's order."""
    op = overload(name)
    names = [argument.name for argument in op._schema.arguments]
    result = op(**dict(zip(names, arguments, strict=True)))
    return tuple(result) if isinstance(result, tuple | list) else (result,)


def ir_type(type_: Any) -> str:
    if isinstance(type_, torch.OptionalType):
        return ir_type(type_.getElementType()) + "?"
    if isinstance(type_, torch.ListType):
        return ir_type(type_.getElementType()) + "[]"
    return str(type_.str())


class OpGraphs:
    """Graphs around one overload. Their inputs are its arguments, in the schema's order."""

    def __init__(self, name: str) -> None:
        self.schema = overload(name)._schema
        self.inputs = [f"%a{i} : {ir_type(a.type)}" for i, a in enumerate(self.schema.arguments)]
        self.types = [ir_type(result.type) for result in self.schema.returns]

    def node(self, stem: str) -> tuple[str, list[str]]:
        """The op's line, and the names of its results."""
        names = [f"%{stem}_{i}" for i in range(len(self.types))]
        results = ", ".join(map(" : ".join, zip(names, self.types, strict=True)))
        arguments = ", ".join(f"%a{i}" for i in range(len(self.inputs)))
        return f"{results} = {self.schema.name}({arguments})", names

    def as_output(self) -> str:
        line, names = self.node("y")
        return graph(self.inputs, [line], names)

    def as_intermediate(self) -> str:
        """Returns a copy and the strides of each result, which the memory planner manages."""
        line, names = self.node("y")
        lines, outputs = [line], []
        for name in names:
            lines.append(f"{name}_copy : Tensor = aten::lift_fresh_copy({name})")
            lines.append(f"{name}_strides : int[] = aten::stride({name})")
            outputs += [f"{name}_copy", f"{name}_strides"]
        return graph(self.inputs, lines, outputs)


def graph(inputs: Sequence[str], lines: Sequence[str], outputs: Sequence[str]) -> str:
    body = "".join(f"  {line}\n" for line in lines)
    return f"graph({', '.join(inputs)}):\n{body}  return ({', '.join(outputs)})\n"
