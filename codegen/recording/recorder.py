"""Records the op calls of eager PyTorch code as an operator log."""

import cmath
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode

from codegen.common.whole_file import write_whole
from codegen.common.written import written_names
from codegen.read.traces.vocabulary import ABBREVIATIONS
from codegen.recording.samples import Sampled

# Their calls go through the dispatcher, but compute nothing.
_BOOKKEEPING = ("profiler", "prim")
_TOO_MANY = "Opaque('long tensor of integers that rise or do not repeat')"


@contextmanager
def record(path: str | os.PathLike[str]) -> Iterator[None]:
    """Writes every op call made in the block to `path`, for `--trace`.

    The file is written when the block ends. If the block raises, an earlier file stays as it was.
    """
    path = Path(path).absolute()  # the block may change the current folder
    if path.is_dir():
        raise IsADirectoryError(f"cannot record to {path}: it is a folder")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot record to {path}: its folder does not exist")
    with (recorder := _Recorder()):
        yield
    write_whole(path, "".join(recorder.lines()).encode())


class _Recorder(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._calls: dict[str, Counter[str]] = defaultdict(Counter)
        self._with_values: dict[tuple[str, str], str] = {}  # the first of each custom op's calls

    def __torch_dispatch__(
        self,
        op: Any,
        types: object,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        if op.namespace in _BOOKKEEPING:
            return op(*args, **kwargs)
        # Before the call, which may resize its arguments; counted after it, if it is valid.
        call = _call(args, kwargs)
        is_new = op.namespace != "aten" and (str(op), call) not in self._with_values
        with_values = _call(*_sampled(op, args, kwargs)) if is_new else None
        result = op(*args, **kwargs)
        self._calls[str(op)][call] += 1
        if with_values:
            self._with_values[str(op), call] = with_values
        return result

    def lines(self) -> Iterator[str]:
        """Sorted, so that the order of independent calls leaves no mark."""
        for op, calls in sorted(self._calls.items()):
            yield f"Operator: {op}\n"
            for call, count in sorted(calls.items()):
                yield f"cnt: {count}, {self._with_values.get((op, call), call)}\n"


def _sampled(op: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, Any]:
    names = [argument.name for argument in op._schema.arguments]
    written = written_names(op._schema.arguments)

    def with_samples(name: str, value: Any) -> Any:
        count = sum(isinstance(leaf, torch.Tensor) for leaf in pytree.tree_leaves(value))
        return pytree.tree_map_only(
            torch.Tensor, lambda tensor: Sampled.of(tensor, name in written, count), value
        )

    positional = [with_samples(*pair) for pair in zip(names, args, strict=False)]
    return positional, {name: with_samples(name, value) for name, value in kwargs.items()}


def _call(args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
    keywords = ", ".join(f"{name!r}: {_text(value)}" for name, value in kwargs.items())
    return f"({_tuple(args)}, {{{keywords}}})"


def _tuple(items: Sequence[Any]) -> str:
    return f"({', '.join(map(_text, items))}{',' if len(items) == 1 else ''})"


def _text(value: Any) -> str:
    if isinstance(value, torch.Tensor):
        return _tensor(value)
    if isinstance(value, Sampled):
        return _tensor(value.tensor, value.texts) if value.texts != [] else _TOO_MANY
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, torch.dtype):
        return ABBREVIATIONS.get(str(value).removeprefix("torch."), str(value))
    if isinstance(value, torch.layout | torch.memory_format):
        return str(value)
    if isinstance(value, torch.device):
        return repr(value.type)
    if value is None or isinstance(value, torch.Generator):
        return "None"  # tests seed a generator of their own
    if isinstance(value, complex) and not cmath.isfinite(value):
        return "Opaque('non-finite complex number')"
    if isinstance(value, int | float | complex | str):
        return repr(value)
    return f"Opaque({type(value).__name__!r})"


def _tensor(tensor: Any, texts: list[str] | None = None) -> str:
    if tensor.is_nested:
        return "Opaque('nested tensor')"
    if tensor.layout != torch.strided:
        return f"Opaque('{str(tensor.layout).removeprefix('torch.')} tensor')"
    strides = "" if tensor.is_contiguous() else f", stride={_tuple(tensor.stride())}"
    values = f", values=[{', '.join(texts)}]" if texts else ""
    return f"T({list(tensor.shape)}, {_text(tensor.dtype)}{strides}{values})"
