"""The op and its reference, on the device and in the dtype that a call asks for."""

import copy
from collections.abc import Callable
from typing import Any

import torch

from codegen.verifying.example import Example, Tensor


class Callables:
    def __init__(
        self, example: Example, op: Callable[..., Any], reference: Callable[..., Any] | None
    ) -> None:
        self.example = example
        self.op = op
        self.reference = reference
        self.reference_device = "cpu"
        self._modules: dict[tuple[int, Any, Any], Any] = {}

    def call(self, function: Callable[..., Any], values: dict[str, Any]) -> list[Tensor]:
        """A module's parameters follow the arguments."""
        if isinstance(function, torch.nn.Module):
            example = self.example
            swept = [name for name, its in example.tensors.items() if its.dtype == example.dtype]
            dtype = values[swept[0]].dtype if swept else None
            device = next(values[n].device for n in example.tensors if n not in example.on_cpu)
            key = id(function), dtype, device
            if key not in self._modules:
                with torch.inference_mode(False):  # or autograd could not save its parameters
                    self._modules[key] = self._converted(function, dtype, device)
            function = self._modules[key]
        return self.example.call(function, values)

    def arguments_for(
        self, function: Callable[..., Any], changed: dict[str, Any]
    ) -> dict[str, Any]:
        """Copies of the example's tensors, or of these, where the function takes them."""
        example = self.example
        device = example.device if function is self.op else self.reference_device
        copies = {
            name: changed.get(name, tensor).to(
                "cpu" if name in example.on_cpu else device, copy=True
            )
            for name, tensor in example.tensors.items()
        }
        return changed | copies

    def _converted(self, module: Any, dtype: Any, device: Any) -> Any:
        state = (*module.parameters(), *module.buffers())
        moves = bool(state) and all(tensor.device != device for tensor in state)
        if dtype == self.example.dtype and not moves:
            return module
        return copy.deepcopy(module)._apply(
            lambda x: x.to(
                device if moves else x.device, dtype if x.dtype == self.example.dtype else x.dtype
            )
        )
