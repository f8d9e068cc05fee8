"""Learns from a few calls what an example does not say: what may vary, and what it costs."""

import math
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import torch

from codegen.twins.calls import custom_calls_of
from codegen.verifying.callables import Callables
from codegen.verifying.example import Example, Tensor, dtype_name, is_swept
from codegen.verifying.sizes import Sizes, may_be_distinct_by_chance

_NAMES_A_RESULT = re.compile(r"(out|output|result)(_.*)?|.*_(out|output)")
_SECONDS_FOR_A_CALL = 0.02
_MOST_DOUBLINGS = 12
_MOST_ELEMENTS = 1 << 17


@dataclass
class Survey:
    sizes: Sizes
    domains: dict[str, tuple[float, float]] = field(default_factory=dict)  # of those that have one
    written: list[str] = field(default_factory=list)  # the tensors that the op is meant to write
    new_results: int = 0  # how many it returns besides those
    random: bool = False
    can_differentiate: bool = True  # no fork can, once its parent has beside a GPU
    has_custom_calls: bool = False  # of registered ops, which may have fake kernels
    has_formulas: bool = False  # for the gradients of those
    seconds: float = 0  # for the example
    slowest: float = 0  # of the calls at larger sizes
    longest: dict[int, int] = field(default_factory=dict)  # of the roots that cost time
    fixed: dict[int, str] = field(default_factory=dict)  # the roots that cannot vary, and why
    refused: dict[str, str] = field(default_factory=dict)  # dtypes, and why
    op_error: str | None = None  # on the example itself
    reference_error: str | None = None


def reference_takes_the_cpu(load: Callable[[], Callables]) -> Iterator[bool | str]:
    """There it answers an invalid input with an error, and not with a fatal assert."""
    try:
        callables = load()
    except Exception as error:
        yield _brief(error)
        return
    try:
        with torch.inference_mode():
            results = callables.reference and _call(callables, callables.reference, {})
    except Exception:
        results = None
    yield results is not None and all(result.is_cpu for result in results)


def take_survey(
    load: Callable[[], Callables], dtypes: Sequence[Any], reference_device: str
) -> Iterator[Survey]:
    """Yields what is known so far, since any call may be the last of its process."""
    callables = load()
    callables.reference_device = reference_device
    for survey in _surveys(callables, dtypes):
        try:
            _wait_for(callables.example.device)
        except RuntimeError as error:
            # After an assert on the device every call raises, which says nothing of its inputs.
            if not survey.seconds:
                yield replace(survey, op_error=_brief(error))
            return
        yield survey


def _surveys(callables: Callables, dtypes: Sequence[Any]) -> Iterator[Survey]:
    example = callables.example
    survey = Survey(Sizes.of(example), can_differentiate=_can_differentiate())
    with torch.inference_mode():
        _try_example(callables, survey)
        yield survey
        if survey.op_error or survey.reference_error:
            return
        may_repeat = [name for name in example.tensors if _may_repeat(callables, name, survey)]
        survey.sizes = Sizes.of(example, _call(callables, callables.op, {}), may_repeat)
        for name, tensor in example.tensors.items():
            if is_swept(tensor.dtype) and not tensor.is_complex() and tensor.numel() > 0:
                _find_domain(callables, name, survey)
        yield survey
        for dtype in dtypes:
            swept = {n: x.to(dtype) for n, x in example.tensors.items() if x.dtype == example.dtype}
            try:
                _seconds(callables, swept, rounds=1)
            except Exception as error:
                survey.refused[dtype_name(dtype)] = _brief(error)
            yield survey
        roots = sorted(set(survey.sizes.roots.values()))
        # Every root is doubled before any grows further, where a wrong kernel may crash.
        for factor in (2**power for power in range(1, _MOST_DOUBLINGS + 1)):
            roots = [root for root in roots if _try_size(callables, root, factor, survey)]
            yield survey


def _can_differentiate() -> bool:
    try:
        with torch.inference_mode(False):
            torch.ones((), requires_grad=True).backward()
    except RuntimeError:
        return False
    return True


def _may_repeat(callables: Callables, name: str, survey: Survey) -> bool:
    """Whether the reference shows that it does not matter which of two equal indices comes last."""
    example = callables.example
    indices = example.tensors[name]
    if not callables.reference or survey.written or not may_be_distinct_by_chance(indices):
        return False
    count = len(indices)

    def swapped(tensor: Tensor) -> Tensor:
        return tensor[[1, 0, *range(2, count)]] if tensor.shape[:1] == (count,) else tensor

    values = example.tensors | {name: indices[[0, 0, *range(2, count)]]}
    try:
        results = _call(callables, callables.reference, values)
        others = _call(callables, callables.reference, {n: swapped(x) for n, x in values.items()})
        torch.testing.assert_close([swapped(result) for result in others], results)
    except Exception:
        return False
    return True


def _try_size(callables: Callables, root: int, factor: int, survey: Survey) -> bool:
    """Returns whether it may grow further."""
    values = _grown(callables.example, survey.sizes, root, factor)
    try:
        seconds = _seconds(callables, values, rounds=1)
    except Exception as error:
        if factor == 2:
            survey.fixed[root] = _brief(error)
        return False
    survey.slowest = max(survey.slowest, seconds)
    limit = max(_SECONDS_FOR_A_CALL, 3 * survey.seconds)
    if seconds > limit and _seconds(callables, values, rounds=1) > limit:
        survey.longest[root] = root * factor
        return False
    return all(values[name].numel() < _MOST_ELEMENTS for name in callables.example.tensors)


def _find_domain(callables: Callables, name: str, survey: Survey) -> None:
    tensor = callables.example.tensors[name]
    least, most = float(tensor.min()), float(tensor.max())

    def is_defined_at(values: Tensor) -> bool:
        try:
            results = _call(callables, callables.reference or callables.op, {name: values})
        except Exception:
            return False
        return all(result.isfinite().all() for result in results if is_swept(result.dtype))

    if not (math.isfinite(least) and 0 < most < math.inf) or not is_defined_at(tensor):
        return
    # A lone number, or a tensor in a dtype of its own, is as a rule a scale.
    if least > 0 and (tensor.numel() == 1 or tensor.dtype != callables.example.dtype):
        if name not in survey.written:
            survey.domains[name] = least / 2, most
        return
    size = max(most, -least)
    is_positive = least >= 0 and not is_defined_at(-tensor)
    is_bounded = size <= 1 and not is_defined_at(tensor * (3 / size))
    if is_positive or is_bounded:
        survey.domains[name] = 0.0 if is_positive else -1.0, 1.0 if is_bounded else 2 * size


def _try_example(callables: Callables, survey: Survey) -> None:
    example = callables.example
    state = _random_state(example.device)
    try:
        results, changed = _effects(callables, callables.op)
    except Exception as error:
        survey.op_error = _brief(error)
        return
    survey.random = state != _random_state(example.device)
    try:
        by_reference = _effects(callables, callables.reference)[1] if callables.reference else []
    except Exception as error:
        survey.reference_error = _brief(error)
        return
    if example.is_registered:
        declared = example.declared_written
        survey.written = [name for name in example.tensors if example.parameters[name] in declared]
    else:
        survey.written = [
            name
            for name in example.tensors
            if name in by_reference
            or (
                name in changed
                and (not results or _NAMES_A_RESULT.fullmatch(example.parameters[name]))
            )
        ]
    survey.new_results = sum(name not in survey.written for name in results)
    calls = custom_calls_of(lambda: _call(callables, callables.op, {}))
    survey.has_custom_calls, survey.has_formulas = bool(calls), any(c.has_formula for c in calls)
    survey.seconds = _seconds(callables, {})


def _effects(callables: Callables, function: Callable[..., Any]) -> tuple[list[str], list[str]]:
    """For each result the argument that it is, if any; and the tensors that it changes."""
    values = callables.arguments_for(function, {})
    # An `out` that an earlier call has filled would look unchanged.
    for name, tensor in values.items():
        if _NAMES_A_RESULT.fullmatch(callables.example.parameters[name]):
            tensor.copy_(torch.ones(()))
    before = {name: _bytes(tensor).clone() for name, tensor in values.items()}
    results = callables.call(function, values)
    names = {id(tensor): name for name, tensor in values.items()}
    return [names.get(id(result), "") for result in results], [
        name for name in values if not torch.equal(before[name], _bytes(values[name]))
    ]


def _seconds(callables: Callables, changed: dict[str, Any], rounds: int = 3) -> float:
    """The least that the op and its reference take together."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        for function in filter(None, (callables.reference, callables.op)):
            _call(callables, function, changed)
        _wait_for(callables.example.device)
        times.append(time.perf_counter() - start)
    return min(times)


def _grown(example: Example, sizes: Sizes, root: int, times: int) -> dict[str, Any]:
    def factor(size: int) -> int:
        return times if sizes.roots.get(size) == root else 1

    values = {}
    for name, tensor in example.tensors.items():
        repeated = tensor.repeat(*map(factor, tensor.shape)) if tensor.dim() else tensor
        values[name] = torch.empty_permuted(repeated.shape, tensor.dim_order(), dtype=tensor.dtype)
        values[name].copy_(repeated)
    values |= {name: size * factor(size) for name, size in sizes.tied.items()}
    return values | {name: values[tensor].numel() for name, tensor in sizes.counts.items()}


def _call(
    callables: Callables, function: Callable[..., Any], changed: dict[str, Any]
) -> list[Tensor]:
    return callables.call(function, callables.arguments_for(function, changed))


def _wait_for(device: Any) -> None:
    torch.empty(1, device=device).cpu()


def _random_state(device: Any) -> list[Any]:
    of_device = getattr(getattr(torch, device.type), "get_rng_state", None)
    return [torch.get_rng_state().tolist(), of_device and of_device(device).tolist()]


def _bytes(tensor: Tensor) -> Tensor:
    return (
        tensor.cpu().resolve_conj().contiguous().as_strided([tensor.numel()], [1]).view(torch.uint8)
    )


def _brief(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".strip().partition("\n")[0]
