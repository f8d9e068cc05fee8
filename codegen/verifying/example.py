"""One example call, as the flat list of named arguments that an op in the dispatcher takes."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import torch
from torch.utils import _pytree as pytree

from codegen.common.written import written_names

Tensor = Any


class Example:
    def __init__(
        self,
        op: Callable[..., Any],
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        device: Any = None,
    ) -> None:
        """It keeps its tensors on the CPU."""
        leaves, self._tree = pytree.tree_flatten_with_path((tuple(args), dict(kwargs)))
        schema = _schema_of(op)
        self.is_registered = schema is not None
        self.declared_written = written_names(schema.arguments if schema else ())
        # A function may return a view or its input, but a schema says whether its op does.
        self.promises_copies = bool(schema) and not any(its.alias_info for its in schema.returns)
        positional = _parameter_names(op, schema)
        self.values: dict[str, Any] = {}
        self.parameters: dict[str, str] = {}  # that each value is, or is a part of
        for (_, first, *rest), value in leaves:
            index = getattr(first, "idx", None)
            parameter = str(first.key) if index is None else positional.get(index, f"arg{index}")
            name = re.sub(r"\W+", "_", f"{parameter}{pytree.keystr(tuple(rest))}", flags=re.A)
            name = name.strip("_") if name[0].isalpha() else f"arg_{name}"
            while name in self.values:
                name += "_"
            self.values[name], self.parameters[name] = value, parameter
        self.tensors = {n: v for n, v in self.values.items() if isinstance(v, torch.Tensor)}
        self._check()
        devices = {tensor.device for tensor in self.tensors.values() if not tensor.is_cpu}
        if len(devices) > 1 and device is None:
            raise ValueError("the example's tensors are on several devices")
        self.device = torch.device(device or next(iter(devices), "cpu"))
        self.on_cpu = [name for name, tensor in self.tensors.items() if devices and tensor.is_cpu]
        self.tensors = {name: tensor.detach().cpu() for name, tensor in self.tensors.items()}
        self.values |= self.tensors
        floating = [tensor for tensor in self.tensors.values() if is_swept(tensor.dtype)]
        # Tensors of another dtype, such as scales, keep theirs.
        self.dtype = max(floating, key=torch.Tensor.numel).dtype if floating else None

    def call(self, function: Callable[..., Any], changed: Mapping[str, Any]) -> list[Tensor]:
        """The tensors and numbers that it returns for the example with these values."""
        args, kwargs = pytree.tree_unflatten((self.values | dict(changed)).values(), self._tree)
        results = pytree.tree_leaves(function(*args, **kwargs))
        return [
            _tensor(result)
            for result in results
            if isinstance(result, int | float | complex) or hasattr(result, "__array__")
        ]

    def _check(self) -> None:
        if not self.tensors:
            raise ValueError("the example has no tensor among its arguments")
        for name, tensor in self.tensors.items():
            if tensor.layout != torch.strided or tensor.is_nested or tensor.is_quantized:
                raise ValueError(f"'{name}' is no dense tensor; state its values in YAML instead")
            if tensor.is_meta:
                raise ValueError(f"'{name}' is on the meta device, which holds no values")
            if tensor.numel() == 0 and all(other.numel() == 0 for other in self.tensors.values()):
                raise ValueError("the example's tensors are all empty")


def _tensor(result: Any) -> Tensor:
    return (
        torch.tensor(result, dtype=torch.float64)
        if type(result) is float
        else torch.as_tensor(result)
    )


def is_swept(dtype: Any) -> bool:
    return bool((dtype.is_floating_point or dtype.is_complex) and dtype.itemsize > 1)


def dtype_name(dtype: Any) -> str:
    return str(dtype).removeprefix("torch.")


def _schema_of(op: Any) -> Any:
    """Of a registered op, or of one that has a single overload."""
    op = getattr(op, "_opoverload", op)
    if isinstance(op, torch._ops.OpOverloadPacket):
        overloads = op.overloads()
        op = getattr(op, overloads[0]) if len(overloads) == 1 else None
    return op._schema if isinstance(op, torch._ops.OpOverload) else None


def _parameter_names(op: Callable[..., Any], schema: Any) -> dict[int, str]:
    if schema is not None:
        return dict(enumerate(argument.name for argument in schema.arguments))
    with suppress(TypeError, ValueError):  # a built-in function has no signature
        parameters = inspect.signature(getattr(op, "forward", op)).parameters.values()
        return dict(enumerate(p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD))
    return {}
