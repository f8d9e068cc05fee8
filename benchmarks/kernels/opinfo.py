"""Tries our kernels on the samples of PyTorch's OpInfo, against eager. It needs expecttest.

    python -m benchmarks.kernels.opinfo [--dtypes float32,int64] [--ops GLOB]

Each op keeps one runtime for all of its samples, as a graph output and as an intermediate. Results
must equal eager's in dtype, shape and strides, and a sample that eager rejects must be rejected.
A fast path of libsr_all_kernels.so sums in another order, and chooses the stride of a size of 1.
"""

import fnmatch
import sys
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import click
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from benchmarks.kernels import probe

RUNS = 3  # the first sees the change, the second builds a plan, the third reuses it
_FORMATS = [
    torch.contiguous_format,
    torch.preserve_format,
    torch.channels_last,
    torch.channels_last_3d,
]
Call = tuple[str, tuple[Any, ...]]


class Subject:
    def __init__(self, name: str) -> None:
        graphs = probe.OpGraphs(name)
        self.name = name
        self.output = probe.module(graphs.as_output())
        _, kind, library = self.output.kernels()[0]
        self.is_ours = library == probe.OURS
        self.intermediates = [probe.module(graphs.as_intermediate())] if kind == "out" else []

    def check(self, arguments: tuple[Any, ...]) -> None:
        try:
            torch.manual_seed(0)
            expected = list(probe.eager(self.name, arguments))
        except (RuntimeError, IndexError, ValueError, TypeError):
            for module in (self.output, *self.intermediates):
                with suppress(RuntimeError, IndexError, ValueError, TypeError):
                    module.run(_for_probe(arguments))
                    raise AssertionError("accepted, though eager rejects it") from None
            return
        dense = all(tensor.layout == torch.strided for tensor in expected)
        torch.manual_seed(0)
        results = _flat(self.output.run(_for_probe(arguments)))
        _compare(results, [result.stride() for result in results] if dense else None, expected)
        for module in self.intermediates * RUNS if dense else ():
            results = module.run(_for_probe(arguments))
            _compare(results[::2], results[1::2], expected)


@cache
def subject(name: str) -> Subject | None:
    try:
        found = Subject(name)
    except (RuntimeError, IndexError):  # no graph can express the op
        return None
    return found if found.is_ours else None


def _flat(result: Any) -> list[Any]:
    return list(result) if isinstance(result, tuple | list) else [result]


def _for_probe(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(_FORMATS.index(a) if isinstance(a, torch.memory_format) else a for a in arguments)


def _compare(results: Sequence[Any], strides: Sequence[Any] | None, expected: list[Any]) -> None:
    may_be_fast = probe.REPLACES_ALL
    for result, wanted in zip(results, expected, strict=True):
        tolerances = {}
        if (
            may_be_fast
            and wanted.dtype == torch.float32
            and wanted.layout == torch.strided
            and wanted.numel()
        ):
            largest = wanted.nan_to_num(0, 0, 0).abs().max().item()
            tolerances = {"rtol": 1.3e-6, "atol": max(1e-5, 1.3e-6 * largest)}
        torch.testing.assert_close(result, wanted, equal_nan=True, **tolerances)
    for its, wanted in zip(strides, expected, strict=True) if strides is not None else ():
        dims = [dim for dim, size in enumerate(wanted.shape) if size != 1 or not may_be_fast]
        assert all(its[dim] == wanted.stride(dim) for dim in dims), "strides"


class Recorder(TorchDispatchMode):  # type: ignore[misc]
    """Notes the calls that have a kernel of ours, also those inside a composite op."""

    def __init__(self) -> None:
        super().__init__()
        self.calls: list[Call] = []

    def __torch_dispatch__(self, op: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        name = op.name().removeprefix("aten::")
        if op.namespace == "aten" and subject(name):
            rest = op._schema.arguments[len(args) :]
            values = (*args, *(kwargs.get(a.name, a.default_value) for a in rest))
            self.calls.append((name, tuple(map(_for_graph, op._schema.arguments, values))))
        composite = torch._C.DispatchKey.CompositeImplicitAutograd
        if torch._C._dispatch_has_kernel_for_dispatch_key(op.name(), composite):
            with self:
                return op._op_dk(composite, *args, **kwargs)
        return op(*args, **kwargs)


def _for_graph(argument: Any, value: Any) -> Any:
    if isinstance(value, list):
        return tuple(value)
    # The mode is given a wrapped number as a Python number.
    is_number = isinstance(value, int | float | complex)
    return torch.tensor(value) if is_number and argument.type.kind() == "TensorType" else value


def _samples(info: Any, dtypes: Sequence[Any]) -> Iterator[Any]:
    for dtype in dtypes:
        if info.supports_dtype(dtype, "cpu"):
            for sample in info.sample_inputs("cpu", dtype):
                yield sample
                with suppress(AssertionError, RuntimeError):
                    yield sample.noncontiguous()
    if info.error_inputs_func:
        yield from (error.sample_input for error in info.error_inputs("cpu"))


@click.command(help=__doc__)
@click.option("--build-dir", type=Path, default="build")
@click.option("--dtypes", default="float32,int64,complex64,bfloat16,bool")
@click.option("--ops", "pattern", default="*", help="The OpInfo entries to draw samples from.")
def main(build_dir: Path, dtypes: str, pattern: str) -> None:
    from torch.testing._internal.common_methods_invocations import op_db

    probe.build(build_dir)
    probe.load_probe(build_dir)
    probe.load_kernels(build_dir)
    probe.poison_new_memory()
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    tried: Counter[str] = Counter()
    failed: Counter[str] = Counter()
    for info in (info for info in op_db if fnmatch.fnmatchcase(info.name, pattern)):
        for sample in _samples(info, [getattr(torch, name) for name in dtypes.split(",")]):
            with torch.inference_mode():
                with Recorder() as recorder, suppress(Exception):
                    info(sample.input, *sample.args, **sample.kwargs)
                for name, arguments in recorder.calls:
                    tried[name] += 1
                    if problem := _problem(name, arguments):
                        failed[name] += 1
                        if failed[name] == 1:
                            print(f"{name}{_describe(arguments)}: {problem}", flush=True)
    print(f"{tried.total()} calls of {len(tried)} ops; {failed.total()} failed: {dict(failed)}")
    sys.exit(1 if failed or not tried else 0)


def _problem(name: str, arguments: tuple[Any, ...]) -> str | None:
    found = subject(name)
    assert found
    try:
        found.check(arguments)
    except (AssertionError, RuntimeError) as error:
        return " ".join(str(error).split())[:200]
    return None


def _describe(arguments: tuple[Any, ...]) -> list[Any]:
    return [
        (a.dtype, tuple(a.shape), a.stride() if a.layout == torch.strided else a.layout)
        if isinstance(a, torch.Tensor)
        else a
        for a in arguments
    ]


if __name__ == "__main__":
    main()
