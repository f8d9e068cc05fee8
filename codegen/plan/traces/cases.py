"""States a call in the test-value language, with values that are valid by construction."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from codegen.plan.traces.binding import Signature
from codegen.read.traces.calls import Constant, Tensor, Untestable, Value
from codegen.read.traces.formulas import Scope
from codegen.read.traces.rules import Roles, Rule

INDEX_DTYPES = ("int64", "int32")
_MASK_DTYPES = ("bool", "uint8")


class CaseWriter:
    def __init__(
        self, signature: Signature, rules: Sequence[Rule], roles: Roles, values: Mapping[str, Value]
    ) -> None:
        self._signature = signature
        self._roles = roles
        self._values = values
        self._sizes = signature.measure(values)
        self._dtypes = {name: like for rule in rules for name, like in rule.dtypes.items()}
        self._templates = {name: text for rule in rules for name, text in rule.values.items()}
        self._bounds = {name: bound for rule in rules for name, bound in rule.indices.items()}
        self._distinct = {name: dims for rule in rules for name, dims in rule.distinct.items()}

    def bindings(self) -> tuple[str, ...]:
        # A template may refer to the arguments that have none, and to the templates before it.
        names = [name for name in self._values if name not in self._templates]
        names += [name for name in self._templates if name in self._values or name[0] == "_"]
        return tuple(f"{name} = {self._binding(name)}" for name in names)

    def _binding(self, name: str) -> str:
        if name in self._values:
            return self._text(name, self._values[name])
        return self._templates[name].fill(Scope(self._sizes))

    def _text(self, name: str, value: Value, axis: int = 0) -> str:
        if isinstance(value, Tensor):
            return self._tensor(name, value, axis)
        if not isinstance(value, tuple):
            return literal(value)
        texts = []
        for item in value:
            texts.append(self._text(name, item, axis))
            is_mask = isinstance(item, Tensor) and item.dtype in _MASK_DTYPES
            axis += len(item.sizes) if isinstance(item, Tensor) and is_mask else 1
        return f"[{', '.join(texts)}]"

    def _tensor(self, name: str, tensor: Tensor, axis: int) -> str:
        if isinstance(like := self._values.get(self._dtypes.get(name, "")), Tensor):
            tensor = replace(tensor, dtype=like.dtype)
        sizes = list(tensor.sizes)
        scope = Scope(self._sizes | {"SIZES": sizes, "DTYPE": tensor.dtype, "AXIS": axis})
        text = f"rand({sizes}, dtype={tensor.dtype})"
        if name in self._templates:
            text = self._templates[name].fill(scope)
        elif tensor.dtype in INDEX_DTYPES and all(sizes):
            text = self._integers(name, tensor, scope) or text
        return f"restride({text}, {list(tensor.strides)})" if tensor.strides else text

    def _integers(self, name: str, tensor: Tensor, scope: Scope) -> str | None:
        """Indices within their bound, or None where any values will do."""
        op = self._signature.name
        if name not in self._bounds:
            operands = self._roles.data | self._signature.outputs
            if name in operands or "pointwise" in self._signature.tags:
                return None
            raise Untestable(f"no rule says which integers are valid for '{name}' of {op}")
        sizes, bound = list(tensor.sizes), self._bounds[name](scope)
        if bound <= 0:
            raise Untestable(f"'{name}' of {op} has nothing to index")
        if name not in self._distinct or math.prod(sizes) == 1:
            return f"randint({sizes}, 0, {bound}, dtype={tensor.dtype})"
        dims = [dim % len(sizes) for dim in self._distinct[name](scope)] or range(len(sizes))
        first, last = min(dims), max(dims) + 1
        count = math.prod(sizes[first:last])
        if count > bound:
            raise Untestable(f"'{name}' of {op} must repeat, which leaves the result undefined")
        order = f"permutations({[*sizes[:first], bound, *sizes[last:]]}, {first})"
        chosen = f"aten.contiguous(aten.narrow({order}, {first}, 0, {count}))"
        return f"cast(aten.view({chosen}, {sizes}), {tensor.dtype})"


def literal(value: Value) -> str:
    match value:
        case Constant(name):
            return name
        case str() if not (value.isascii() and value.isprintable()) or set(value) & set("'\\"):
            raise Untestable("a string holds a quote, a backslash or a character outside ASCII")
        case str():
            return f"'{value}'"
        case complex() if not (math.isfinite(value.real) and math.isfinite(value.imag)):
            raise Untestable("a complex number is not finite")
        case complex():
            return f"{value.real!r} + {value.imag!r}j"
    return repr(value)
