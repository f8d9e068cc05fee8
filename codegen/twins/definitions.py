"""Evaluates an op's definition for the engine, which compares it with the op."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch

from codegen.definitions.arrays import Strict, Strictness, require
from codegen.definitions.table import expressions, shared_names
from codegen.twins.calls import Lacking

# The results, which of their elements may be anything, and a Strictness.
RETURNS = "(Tensor?[], Tensor?[], int)"
_WIDE = {"b": np.bool_, "i": np.int64, "u": np.int64, "f": np.float64, "c": np.complex128}


def definition_of(op: Any) -> Callable[..., Any] | None:
    expression = expressions().get(op.name().removeprefix("aten::"))
    if expression is None:
        return None
    arguments = op._schema.arguments
    names = [argument.name for argument in arguments]
    defaults = {argument.name: argument.default_value for argument in arguments}
    scalars = [argument.name for argument in arguments if "number" in str(argument.type)]

    def defined(*args: Any, **kwargs: Any) -> Any:
        values = defaults | dict(zip(names, args, strict=False)) | kwargs
        tensors = [its for its in _leaves(values.values()) if isinstance(its, torch.Tensor)]
        try:
            # What a negative scalar means beside uint8 is for `precision` to judge.
            is_unsigned = any(tensor.dtype == torch.uint8 for tensor in tensors)
            require(not is_unsigned or all((values[name] or 0).real >= 0 for name in scalars))
            # What complex arithmetic makes of an infinity is a matter of spelling.
            require(all(tensor.isfinite().all() for tensor in tensors if tensor.is_complex()))
            own = {name: _to_numpy(value) for name, value in values.items()}
            scope = {**shared_names(), **_formats(tensors, values), "self": own[names[0]], **own}
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                results = eval(expression, scope)
                require(results is not None)
                return _for_the_engine(results, _leaves(own.values()))
        except (ValueError, IndexError, ZeroDivisionError) as error:  # NumPy refuses them too
            raise Lacking("a definition for some of its inputs") from error

    return defined


def _leaves(values: Any) -> Iterator[Any]:
    for value in values:
        yield from _leaves(value) if isinstance(value, list | tuple | map) else [value]


def _kind(dtype: Any) -> str:
    is_inexact = dtype.is_complex or dtype.is_floating_point
    return "ifc"[is_inexact + dtype.is_complex] if dtype != torch.bool else "b"


def _to_numpy(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_to_numpy(item) for item in value]
    if isinstance(value, torch.dtype):
        return _WIDE[_kind(value)]
    if not isinstance(value, torch.Tensor):
        return value
    wide = _WIDE[_kind(value.dtype)]
    return value.to(getattr(torch, np.dtype(wide).name)).numpy(force=True)


def _formats(tensors: list[Any], values: dict[str, Any]) -> dict[str, float]:
    """What the arrays no longer tell of the tensors' dtypes."""
    inexact = [torch.finfo(its.dtype).eps for its in tensors if _kind(its.dtype) in "fc"]
    return {
        "epsilon": max(inexact, default=torch.finfo(torch.float32).eps),
        "bits": min((8 * tensor.element_size() for tensor in tensors), default=64),
    }


def _for_the_engine(results: Any, inputs: Iterator[Any]) -> tuple[list[Any], list[Any], int]:
    strict = results if isinstance(results, Strict) else Strict(results, Strictness.CLOSE)
    arrays = list(_leaves([strict.result]))
    # An op may give the limit that inf - inf or 0 * inf leaves open.
    nan_is_free = any(isinstance(x, np.ndarray | float) and np.isinf(x).any() for x in inputs)
    values: list[Any] = []
    free: list[Any] = []
    for array in arrays:
        if array is None:
            values.append(None)
            free.append(None)
            continue
        data = np.ma.getdata(array)
        data = np.array(data, _WIDE[data.dtype.kind], order="C")
        is_free = np.ma.getmaskarray(array) | (nan_is_free and np.isnan(data))
        values.append(torch.from_numpy(data))
        free.append(torch.from_numpy(np.array(is_free)) if is_free.any() else None)
    return values, free, int(strict.strictness)
