"""Which sizes of an example vary, and which vary together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import torch

from codegen.recording.samples import are_ordered, rises
from codegen.verifying.example import Example, Tensor

# A smaller integer argument that equals a size may be a dimension or a count that only happens to.
_LEAST_TIED_INTEGER = 5


@dataclass(frozen=True)
class Sizes:
    """Equal sizes are one. Each that varies is a multiple of a root, which is a size symbol."""

    roots: dict[int, int]  # by size
    tied: dict[str, int]  # the integer arguments that are one of those sizes
    counts: dict[str, str]  # and those that are the number of elements of a tensor
    kept: tuple[str, ...]  # the integer tensors that keep their values

    @classmethod
    def of(
        cls, example: Example, results: Sequence[Tensor] = (), may_repeat: Collection[str] = ()
    ) -> "Sizes":
        shapes = [set(tensor.shape) for tensor in example.tensors.values()]
        own = set().union(*shapes)
        # A result that is half as wide as its input shows that the width must be even.
        for result in results:
            for tensor in example.tensors.values():
                if result.dim() == tensor.dim():
                    parts = zip(result.shape, tensor.shape, strict=True)
                    shapes += [{a} for a, b in parts if a not in own and 1 < a < b and b % a == 0]
        integers = {name: value for name, value in example.values.items() if type(value) is int}
        fixed = {0, 1} | {value for value in integers.values() if value < _LEAST_TIED_INTEGER}
        roots: dict[int, int] = {}
        for size in sorted(set().union(*shapes) - fixed):
            # Within one tensor, as between its rows and its width, a whole ratio is chance.
            divisors = [
                other
                for other in roots
                if size % other == 0
                and size in own
                and not any(
                    size in shape and roots[other] in map(roots.get, shape) for shape in shapes
                )
            ]
            roots[size] = roots[max(divisors)] if divisors else size
        tied = {name: value for name, value in integers.items() if value in roots}
        counts = {
            name: other
            for name, value in integers.items()
            for other, tensor in example.tensors.items()
            if name not in tied and value not in fixed and value == tensor.numel()
        }
        kept = [n for n, x in example.tensors.items() if is_structured(x) and n not in may_repeat]
        lengths = {roots.get(len(example.tensors[name]), 0) for name in kept} - {0}
        return cls(roots, tied, counts, tuple(kept)).without(lengths)

    def without(self, fixed_roots: Collection[int]) -> "Sizes":
        roots = {size: root for size, root in self.roots.items() if root not in fixed_roots}
        return replace(self, roots=roots, tied={k: n for k, n in self.tied.items() if n in roots})

    def spelling(self, size: int) -> str:
        """In the test-value language."""
        root = self.roots.get(size)
        if root is None:
            return str(size)
        return symbol(root) if root == size else f"{size // root} * {symbol(root)}"


def symbol(root: int) -> str:
    return f"SIZE_{root}"


def may_be_indices(tensor: Tensor) -> bool:
    return tensor.dtype in (torch.int16, torch.int32, torch.int64) and tensor.numel() > 0


def is_structured(tensor: Tensor) -> bool:
    """Offsets that rise and slots that do not repeat keep their values, and so their length."""
    if not may_be_indices(tensor) or tensor.dim() != 1 or len(tensor) < 2:
        return False
    return are_ordered(tensor)


def may_be_distinct_by_chance(tensor: Tensor) -> bool:
    """As a few labels or token ids are, and as no permutation is."""
    return is_structured(tensor) and not rises(tensor) and int(tensor.max()) >= len(tensor)
