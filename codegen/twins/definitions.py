"""Evaluates an op's definition for the engine, which compares it with the op."""

import warnings
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

import numpy as np
import torch

from codegen.definitions.arrays import Strict, Strictness, Undefined, is_integer, require
from codegen.definitions.table import expressions, shared_names
from codegen.twins.calls import Lacking

# The results, which of their elements may be anything, and a Strictness.
RETURNS = "(Tensor?[], Tensor?[], int)"
_WIDE = {"b": np.bool_, "i": np.int64, "f": np.float64, "c": np.complex128}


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
        own = {name: _to_numpy(value) for name, value in values.items()}
        numbers = list(_leaves(values[name] or 0 for name in scalars))
        try:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                _require_signs_to_fit(tensors, numbers)
                names_of_all = {**shared_names(), **_formats(tensors), "self": own[names[0]]}
                return _evaluated(expression, names_of_all, own, numbers)
        except (Undefined, ZeroDivisionError) as error:
            raise Lacking("a definition for some of its inputs") from error
        except (ValueError, IndexError) as error:  # the engine knows these words
            raise Lacking(f"a meaning: {error}") from error

    return defined


def _require_signs_to_fit(tensors: list[Any], scalars: list[Any]) -> None:
    """What a negative scalar means beside an unsigned dtype is for `precision` to judge."""
    dtypes = [tensor.dtype for tensor in tensors]
    if torch.uint8 in dtypes or dtypes[:1] == [torch.bool]:
        require(all(scalar.real >= 0 for scalar in scalars))


def _evaluated(
    expression: CodeType, names: dict[str, Any], arguments: dict[str, Any], scalars: list[Any]
) -> tuple[list[Any], list[Any], int]:
    arrays = [its for its in _leaves(arguments.values()) if isinstance(its, np.ndarray)]
    # What complex arithmetic makes of an infinity is a matter of spelling.
    require(all(np.isfinite(array).all() for array in arrays if array.dtype.kind == "c"))
    # An op may give the limit that inf - inf or 0 * inf leaves open.
    nan_is_free = any(np.isinf(its).any() for its in (*arrays, *scalars))
    answer = _for_the_engine(eval(expression, names | arguments), nan_is_free)
    large = [x for x in arrays if x.dtype.kind == "i" and abs(x).max(initial=0) > 2**24]
    if large and not is_integer(*arrays, *scalars):
        # Promotion to float32 rounds these by design, so that must make no difference.
        for array in large:
            array[...] = array.astype(np.float32)
        again = _for_the_engine(eval(expression, names | arguments), nan_is_free)
        require([np.array_equal(*pair) for pair in zip(answer[0], again[0], strict=True)])
    return answer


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
    return value.to(getattr(torch, np.dtype(wide).name), copy=True).numpy(force=True)


def _formats(tensors: list[Any]) -> dict[str, float]:
    """What the arrays no longer tell of the tensors' dtypes."""
    inexact = [torch.finfo(its.dtype).eps for its in tensors if _kind(its.dtype) in "fc"]
    return {
        "epsilon": max(inexact, default=torch.finfo(torch.float32).eps),
        "bits": min((8 * tensor.element_size() for tensor in tensors), default=64),
    }


def _for_the_engine(results: Any, nan_is_free: bool) -> tuple[list[Any], list[Any], int]:
    require(results is not None)
    strict = results if isinstance(results, Strict) else Strict(results, Strictness.CLOSE)
    values: list[Any] = []
    free: list[Any] = []
    for array in _leaves([strict.result]):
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
