"""States a call of a custom op, with its recorded sizes and what was recorded of its values."""

import math
from collections.abc import Mapping

from codegen.plan.traces.cases import INDEX_DTYPES, literal
from codegen.plan.traces.shrink import tensors
from codegen.read.traces.calls import Tensor, Untestable, Value
from codegen.read.values.expression import MAX_LENGTH

_SWEPT_DTYPES = ("float16", "bfloat16", "float32", "float64", "complex64", "complex128")


def main_dtype(values: Mapping[str, Value]) -> str | None:
    """That of the largest floating tensor. Tensors of another, such as scales, keep theirs."""
    floating = [its for its in tensors(tuple(values.values())) if its.dtype in _SWEPT_DTYPES]
    return max(floating, key=lambda its: math.prod(its.sizes)).dtype if floating else None


def custom_bindings(values: Mapping[str, Value], swept: str | None = None) -> dict[str, str]:
    """Tensors of the dtype `swept` follow the sweeps."""
    texts = {name: _text(name, value, swept) for name, value in values.items()}
    for name, text in texts.items():
        if len(text) > MAX_LENGTH:
            raise Untestable(f"the values of '{name}' take more than {MAX_LENGTH:,} characters")
    return texts


def _text(name: str, value: Value, swept: str | None) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_text(name, item, swept) for item in value)}]"
    if not isinstance(value, Tensor):
        return literal(value)
    sizes, count = list(value.sizes), math.prod(value.sizes)
    dtype = "DTYPE" if value.dtype == swept else value.dtype
    if value.values and count > 0:
        text = f"cast(tensor({_numbers(name, value)}), {dtype})"
        if len(value.values) != count:
            repeated = f"aten.repeat({text}, [{-(-count // len(value.values))}])"
            text = f"aten.narrow_copy({repeated}, 0, 0, {count})"
        text = f"aten.view({text}, {sizes})"
    elif value.dtype in INDEX_DTYPES and count > 0:
        raise Untestable(f"'{name}' may hold indices, and the trace has no `values` for it")
    else:
        text = f"rand({sizes}, dtype={dtype})"
    return f"restride({text}, {list(value.strides)})" if value.strides else text


def _numbers(name: str, tensor: Tensor) -> str:
    if "float" in tensor.dtype or "complex" in tensor.dtype:
        return f"{list(tensor.values)}, float64"
    if not all(isinstance(number, int) and -(2**63) <= number < 2**63 for number in tensor.values):
        raise Untestable(f"the values of '{name}' are not of its dtype")
    return f"{list(map(int, tensor.values))}, int64"
