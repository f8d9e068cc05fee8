"""What a trace keeps of a custom op's inputs, since no rule says which values are valid."""

from dataclasses import dataclass
from typing import Any

import torch

_MOST_VALUES = 750  # of one argument, which keeps it within the length of an expression
_MOST_ORDERED_VALUES = 2048


@dataclass(frozen=True)
class Sampled:
    tensor: Any
    texts: list[str] | None  # to be repeated until the tensor is full; None if any values will do

    @classmethod
    def of(cls, tensor: Any, written: bool, tensors_in_argument: int) -> "Sampled":
        """`texts` is empty if it needs all its values, and they are too many."""
        is_plain = type(tensor) in (torch.Tensor, torch.nn.Parameter) and not tensor.is_meta
        is_dense = tensor.layout == torch.strided and not (tensor.is_nested or tensor.is_quantized)
        if not (is_plain and is_dense) or tensor.numel() == 0 or tensor.is_complex():
            return cls(tensor, None)
        values = tensor.detach().cpu()
        rows = values.reshape(-1, values.shape[-1] if values.dim() > 1 else 1)
        most = max(_MOST_VALUES // tensors_in_argument, 1)
        if values.is_floating_point():
            if written or _are_unconstrained(rows.double()):
                return cls(tensor, None)
            digits = 17 if values.dtype == torch.float64 else 9
            return cls(tensor, [f"{value:.{digits}g}" for value in _some(rows, most)])
        if not written and values.dtype in (torch.int32, torch.int64) and are_ordered(values):
            if values.numel() > _MOST_ORDERED_VALUES:
                return cls(tensor, [])
            most = values.numel()
        return cls(tensor, list(map(str, _some(rows, most))))


def _are_unconstrained(rows: Any) -> bool:
    """As activations and weights are. A column of whole numbers may hold indices."""
    has_whole_column = (rows == rows.round()).all(0).any()
    return bool(rows.isfinite().all() and rows.min() < 0 < rows.max() and not has_whole_column)


def are_ordered(integers: Any) -> bool:
    """As offsets rise, and slots do not repeat."""
    flat = integers.reshape(-1)
    return rises(flat) or len(flat.unique()) == len(flat)


def rises(vector: Any) -> bool:
    return bool((vector.diff() >= 0).all() and vector[0] < vector[-1])


def _some(rows: Any, most: int) -> list[Any]:
    """Whole rows, where one fits, since each column may have a meaning of its own."""
    if rows.shape[1] > most:
        rows = rows.reshape(-1, 1)
    count = min(len(rows), most // rows.shape[1])
    picked = [rows[index * len(rows) // count].tolist() for index in range(count)]
    return [value for row in picked for value in row]
