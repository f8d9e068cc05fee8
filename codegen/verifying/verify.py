"""docs/verify.md is its manual."""

import importlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import torch

from codegen.run.forks import last_from_fork
from codegen.run.spawned import Forks, fresh_forks
from codegen.twins.serve import import_for
from codegen.verifying.callables import Callables
from codegen.verifying.engine import EngineRun, engine_library
from codegen.verifying.example import Example, dtype_name
from codegen.verifying.outcome import Coverage, coverage_of, failure_text
from codegen.verifying.plan import (
    CHECKS,
    CHECKS_ON_REQUEST,
    is_too_slow_for_long_sums,
    plan_of,
    signature,
    spreads_nan_freely,
)
from codegen.verifying.shipping import Parcel
from codegen.verifying.survey import Survey, reference_takes_the_cpu, take_survey

_SECONDS_FOR_THE_EXAMPLE = 60
_LEAST_SECONDS_FOR_A_STEP = 10
# On a device, any new size or dtype may compile and tune a kernel.
_PATIENCE_WITH_A_DEVICE = 6


def verify(
    op: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any] | None = None,
    *,
    reference: Callable[..., Any] | None = None,
    dtypes: Iterable[Any] | None = None,
    device: Any = None,
    checks: Iterable[str] | None = None,
    seed: int = 0,
) -> Coverage:
    """Tests `op` on many inputs like the example `op(*args, **kwargs)`.

    Raises AssertionError with the smallest failing input if it is wrong, and TypeError or
    ValueError for bad usage. Otherwise returns what was covered, refused and left out.
    """
    __tracebackhide__ = True
    _check_usage(op, args, reference, device, seed)
    example, wanted = Example(op, args, kwargs or {}, device), _checks(checks)
    name = str(getattr(op, "__name__", None) or getattr(op, "_name", type(op).__name__))
    callables, tried = Callables(example, op, reference), _dtypes(example, dtypes)
    on_cpu = example.device.type == "cpu"
    if on_cpu and example.is_registered:
        # A Python custom op imports this on its first call, which would cost every fork seconds.
        importlib.import_module("torch._dynamo")
    load: Callable[[], Callables] = (
        (lambda: callables) if on_cpu else Parcel(callables, example.device)
    )
    patience = 1 if on_cpu else _PATIENCE_WITH_A_DEVICE

    with ExitStack() as stack:
        last_from = last_from_fork if on_cpu else stack.enter_context(fresh_forks())
        where = "cpu" if on_cpu else _reference_device(last_from, load, example)
        take = partial(take_survey, load, [] if dtypes else tried[1:], where)
        survey = _usable(name, *last_from(take, patience * _SECONDS_FOR_THE_EXAMPLE))
        if not survey.can_differentiate and not wanted.isdisjoint(["default", "gradient"]):
            # What cannot be sent to a new process goes without, unless the check was named.
            with suppress(*([] if "gradient" in wanted else [TypeError, ValueError])):
                parcel, fresh = (
                    Parcel(callables, example.device),
                    stack.enter_context(fresh_forks()),
                )
                _reference_device(fresh, parcel, example)
                load, last_from, survey.can_differentiate = parcel, fresh, True
        sizes = survey.sizes.without(survey.fixed)
        accepted = [its for its in map(dtype_name, tried) if its not in survey.refused]
        if on_cpu and survey.has_custom_calls and not wanted.isdisjoint(["default", "fake"]):
            import_for(["fake", "traced gradients"] if survey.has_formulas else ["fake"])
        run = EngineRun(
            library=engine_library(),
            plan=plan_of(example, sizes, survey, accepted, reference is not None, where),
            load=load,
            signature=signature(example, sizes, survey.written),
            new_results=survey.new_results,
            device=str(example.device),
            checks=",".join(wanted),
            seed=seed,
            timeout=max(patience * _LEAST_SECONDS_FOR_A_STEP, 1000 * survey.seconds),
            has_custom_calls=survey.has_custom_calls,
        )
        results, ending = last_from(run, None)
    if results is None or "error" in results:
        raise RuntimeError(f"the engine could not run: {results['error'] if results else ending}")

    (entry,) = results["ops"].values()
    if [failure["check"] for failure in entry["failures"]] == ["test_values"] and not dtypes:
        raise ValueError(
            f"verify cannot make valid inputs for {name} from the example. Wrap it in a function "
            f"that makes them from any values. It tried these: {entry['failures'][0]['message']}"
        )
    if entry["failures"] or entry["status"] != "passed":
        raise AssertionError(
            failure_text(name, entry["failures"]) or f"nothing was compared: {entry['reason']}"
        )
    return coverage_of(entry, accepted, survey.refused, list(_left_out(callables, survey)))


def _left_out(callables: Callables, survey: Survey) -> Iterator[str]:
    example = callables.example
    for size, why in survey.fixed.items():
        yield f"other lengths for the size {size}: {why}"
    for size, most in survey.longest.items():
        yield f"lengths past {most:,} for the size {size}: too slow"
    if is_too_slow_for_long_sums(survey):
        yield "sums of 2**24 terms: too slow"
    for name, (low, high) in survey.domains.items():
        yield f"values of '{name}' outside ({low:g}, {high:g})"
    for name in survey.sizes.kept:
        yield f"other values and lengths of '{name}': its integers rise, or may have to be distinct"
    shapes = [tuple(tensor.shape) for tensor in example.tensors.values()]
    for size, root in survey.sizes.roots.items():
        if any(shape.count(size) > 1 for shape in shapes):
            yield f"unequal lengths where one tensor has {size} twice"
        if root != size and not any(root in shape for shape in shapes):
            yield f"lengths for the size {size} that are no multiple of {size // root}"
    if spreads_nan_freely(example, survey):
        yield "NaN and infinity: right kernels spread them differently between three matrices"
    if not survey.can_differentiate:
        yield "gradients: autograd has run here beside a GPU, and the op cannot be pickled"
    if callables.reference is None:
        yield "the formula: there is no reference"


def _reference_device(last_from: Forks, load: Callable[[], Callables], example: Example) -> str:
    seconds = _PATIENCE_WITH_A_DEVICE * _SECONDS_FOR_THE_EXAMPLE
    answer, _ = last_from(partial(reference_takes_the_cpu, load), seconds)
    if isinstance(answer, str):
        raise ValueError(f"a new process cannot run the op on {example.device}: {answer}")
    return "cpu" if answer else str(example.device)


def _usable(name: str, survey: Survey | None, ending: str | None) -> Survey:
    __tracebackhide__ = True
    if survey is None or survey.op_error:
        raise AssertionError(
            f"{name} fails on the example itself: {survey.op_error if survey else ending}"
        )
    if survey.reference_error:
        raise ValueError(f"the reference raises on the example: {survey.reference_error}")
    return survey


def _check_usage(op: object, args: object, reference: object, device: Any, seed: object) -> None:
    if not callable(op) or not (reference is None or callable(reference)):
        raise TypeError("`op` and `reference` must be callable")
    if not isinstance(args, tuple | list):
        raise TypeError("`args` must be a tuple or a list, as in verify(op, (x,))")
    try:
        if device is not None:
            torch.ones(1).to(device).cpu()
    except (AssertionError, ImportError, RuntimeError) as error:
        raise ValueError(f"device {device} is absent: {error}") from None
    if not isinstance(seed, int) or not 0 <= seed < 2**64:
        raise ValueError("`seed` must be a whole number from 0 to 2**64 - 1")


def _checks(checks: Iterable[str] | None) -> set[str]:
    names = set(checks.split(",") if isinstance(checks, str) else checks or ["default"])
    known = (*CHECKS, *CHECKS_ON_REQUEST)
    if unknown := names - {*known, "default", "all"}:
        raise ValueError(f"verify has no check '{min(unknown)}'; it has {', '.join(known)}")
    # The engine asks more of an op where a check is named outright.
    return names - {"all"} | ({"default", *CHECKS_ON_REQUEST} if "all" in names else set())


def _dtypes(example: Example, given: Iterable[Any] | None) -> list[Any]:
    """The first is that of the stated case."""
    if given is None:
        # Many right kernels take float64 and compute in float32.
        others = [torch.float32, torch.float16, torch.bfloat16]
        is_real = example.dtype is not None and example.dtype.is_floating_point
        return list(dict.fromkeys([example.dtype or torch.float32, *(others if is_real else [])]))
    names = [given] if isinstance(given, str | torch.dtype) else given
    dtypes = [getattr(torch, its, None) if isinstance(its, str) else its for its in names]
    if not dtypes or not all(isinstance(dtype, torch.dtype) for dtype in dtypes):
        raise ValueError("`dtypes` must be one or more dtypes, such as [torch.bfloat16]")
    return dtypes
