"""What an op predicts under the fake tensors that torch.compile traces with."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import torch
from torch._dispatch.python import enable_python_dispatcher
from torch._subclasses import fake_tensor
from torch.fx.experimental import symbolic_shapes
from torch.utils import _pytree as pytree

from codegen.twins.calls import Call, Lacking

_NEEDS_VALUES = (
    fake_tensor.DataDependentOutputException,
    fake_tensor.DynamicOutputShapeException,
    symbolic_shapes.GuardOnDataDependentSymNode,
)
_SAYS_IT_NEEDS_VALUES = re.compile(
    "data pointer|not allocated yet|meta tensor|expected to contain only concrete integers"
)
_SAYS_IT_HAS_NO_KERNEL = re.compile(
    "no fake impl|no abstract impl|fake impl for this operator|'Meta' backend|with Meta tensors"
)


def lack_shown_by(error: BaseException) -> str | None:
    text = str(error)
    if isinstance(error, fake_tensor.UnsupportedOperatorException):
        return "a fake kernel"
    if isinstance(error, NotImplementedError) or _SAYS_IT_HAS_NO_KERNEL.search(text):
        return "a fake kernel"
    if re.search("symbolic (sizes|shapes)|sizes for customized tensor", text):
        return "symbolic sizes"
    if isinstance(error, _NEEDS_VALUES) or _SAYS_IT_NEEDS_VALUES.search(text):
        return "a result that does not depend on values"
    if isinstance(error, fake_tensor.UnsupportedFakeTensorException):
        return "fake tensors of this kind"
    return None


def _new_mode(symbolic: bool) -> Any:
    mode = fake_tensor.FakeTensorMode(
        shape_env=symbolic_shapes.ShapeEnv(),
        static_shapes=not symbolic,
        allow_fallback_kernels=False,  # which would run the real kernel on zeros
    )
    mode.cache_enabled = False  # no two calls are alike
    mode._allow_unsafe_data_ptr_access = False  # as under torch.compile
    return mode


_static_mode = cache(lambda: _new_mode(symbolic=False))


def on_fake(call: Call, symbolic: bool = False) -> Any:
    # Symbols gather guards, which must not outlive their call.
    mode = _new_mode(symbolic) if symbolic else _static_mode()
    try:
        arguments = pytree.tree_map_only(torch.Tensor, mode.from_tensor, (call.args, call.kwargs))
        with enable_python_dispatcher(), mode:
            return Call(call.op, *arguments)()
    except Exception as error:
        if lack := lack_shown_by(error):
            raise Lacking(lack) from None
        raise


@cache
def warm_up() -> None:
    """Fills SymPy's caches once, and not in each worker. It runs no kernel, so forks stay safe."""
    for shape in ((3,), (3, 4), (2, 3, 4), (2, 3, 5, 6)):
        for function in (torch.mul, torch.atan2):
            for symbolic in (False, True):
                on_fake(Call(function, (torch.empty(shape), torch.empty(shape)), {}), symbolic)


def on_meta(call: Call) -> Any:
    def moved(value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            return torch.empty_strided(
                value.shape, value.stride(), dtype=value.dtype, device="meta"
            )
        return torch.device("meta") if isinstance(value, torch.device) else value

    try:
        with enable_python_dispatcher():
            return Call(call.op, *pytree.tree_map(moved, (call.args, call.kwargs)))()
    except Exception:  # as when it reads a size from a tensor. Fake tensors judge its errors.
        raise Lacking("a result that does not depend on values") from None


def outlines(calls: Iterable[Call], predict: Callable[[Call], Any]) -> tuple[list[Any], list[Any]]:
    """The predicted results and the real ones, side by side, for the engine to compare."""
    predicted, real = [], []
    for call in calls:
        said, are = pytree.tree_leaves(predict(call)), pytree.tree_leaves(call())
        if len(said) != len(are):
            raise AssertionError(f"it predicts {len(said)} results for {len(are)}")
        for prediction, result in zip(said, are, strict=True):
            if _is_dense(result) and (prediction is None or _is_dense(prediction)):
                predicted.append(prediction if prediction is None else _outline(prediction, result))
                real.append(result)
    return predicted, real


def _is_dense(value: object) -> bool:
    if not isinstance(value, torch.Tensor):
        return False
    return value.layout == torch.strided and not value.is_nested and not value.is_quantized


def _outline(prediction: Any, real: Any) -> Any:
    """A meta tensor. What only values can tell is taken from the real result."""

    def numbers(said: Iterable[Any], are: Iterable[int]) -> list[int]:
        hints = [its if isinstance(its, int) else its.node.hint for its in said]
        known = [*are, *[0] * len(hints)]
        return [known[i] if hint is None else int(hint) for i, hint in enumerate(hints)]

    shape = numbers(prediction.shape, real.shape)
    strides = numbers(prediction.stride(), real.stride())
    if symbolic_shapes.has_free_unbacked_symbols(prediction) and len(shape) == real.dim():
        strides = real.stride()
    return torch.empty_strided(shape, strides, dtype=prediction.dtype, device="meta")
