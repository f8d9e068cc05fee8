"""A call of an op in the dispatcher."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import torch
from torch._library.custom_ops import OPDEFS
from torch.utils._python_dispatch import TorchDispatchMode

_PYTORCHS = ("aten", "prim", "prims", "profiler")


class Lacking(Exception):
    """The op has no such thing to judge. The engine knows this class by its name."""


@dataclass(frozen=True)
class Call:
    op: Any
    args: Sequence[Any]
    kwargs: Mapping[str, Any]

    def __call__(self) -> Any:
        return self.op(*self.args, **self.kwargs)

    @property
    def has_formula(self) -> bool:
        """custom_op registers an autograd kernel whether it was given a formula or not."""
        if definition := OPDEFS.get(self.op.name()):
            return definition._backward_fn is not None
        return bool(self.op.has_kernel_for_dispatch_key(torch._C.DispatchKey.Autograd))


def registered_op(name: str) -> Any:
    """By a name such as `myops::scale.out`, or None."""
    base, _, overload = name.partition(".")
    path = *base.split("::"), overload or "default"
    return reduce(lambda within, part: getattr(within, part, None), path, torch.ops)


class _Listener(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.calls: list[Call] = []

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or else its first call imports Dynamo, which takes seconds

    def __torch_dispatch__(
        self, op: Any, types: object, args: Sequence[Any] = (), kwargs: Any = None
    ) -> Any:
        call = Call(op, args, kwargs or {})
        if op.namespace not in _PYTORCHS:
            self.calls.append(call)
        return call()


def custom_calls_of(function: Callable[[], Any]) -> list[Call]:
    with (listener := _Listener()):
        function()
    return listener.calls
