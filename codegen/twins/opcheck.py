"""Puts a custom op's call through one of torch.library.opcheck's tests."""

from collections.abc import Iterable
from typing import Any

import torch
from torch.utils import _pytree as pytree

from codegen.common.written import written_names
from codegen.twins.calls import Call, Lacking
from codegen.twins.fake import lack_shown_by, on_fake

TRACING = "test_aot_dispatch_dynamic"
TESTS = ("test_schema", "test_autograd_registration", TRACING)
# Tracing may reorder a backward formula's arithmetic. The other checks judge accuracy.
_TOLERANCE = 0.05


def run_test(calls: Iterable[Call], test: str) -> None:
    for call in calls:
        if test == TRACING:
            on_fake(call, symbolic=True)  # for what it lacks
            if not _are_finite(_with_copies(call, requires_grad=False)()):
                continue  # opcheck takes NaN for a difference
        differentiates = not written_names(call.op._schema.arguments) and (
            test != TRACING or _has_backward(call)
        )
        given = _with_copies(call, differentiates)
        try:
            torch.library.opcheck(
                call.op, given.args, given.kwargs, test_utils=test, rtol=_TOLERANCE, atol=_TOLERANCE
            )
        except Exception as error:
            cause = error.__cause__ or error
            if isinstance(cause, NotImplementedError) and test != TRACING:
                continue  # opcheck knows few devices and dtypes
            if lack_shown_by(cause) == "a fake kernel":
                raise Lacking("a fake kernel for an op in its backward pass") from None
            raise AssertionError(f"opcheck's {test} fails: {cause}") from None


def _with_copies(call: Call, requires_grad: bool) -> Call:
    def copy(tensor: Any) -> Any:
        is_inexact = tensor.is_floating_point() or tensor.is_complex()
        return tensor.detach().clone().requires_grad_(requires_grad and is_inexact)

    return Call(call.op, *pytree.tree_map_only(torch.Tensor, copy, (call.args, call.kwargs)))


def _tensors(values: Any) -> list[Any]:
    return [leaf for leaf in pytree.tree_leaves(values) if isinstance(leaf, torch.Tensor)]


def _are_finite(values: Any) -> bool:
    return all(tensor.cfloat().isfinite().all() for tensor in _tensors(values))


def _has_backward(call: Call) -> bool:
    call = _with_copies(call, requires_grad=True)
    inputs = [tensor for tensor in _tensors((call.args, call.kwargs)) if tensor.requires_grad]
    try:
        loss = sum(result.sum().abs() for result in _tensors(call()))
        gradients = _tensors(torch.autograd.grad(loss, inputs, allow_unused=True))
    except Exception:
        return False
    return bool(gradients) and _are_finite(gradients)
