"""The unit of planning: one schema with its optional out= and in-place siblings."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from torchgen.model import FunctionSchema, NativeFunction, NativeFunctionsGroup

from codegen.errors import Location


class Origin(StrEnum):
    GROUP = "group"
    VIEW_GROUP = "view_group"
    FUNCTION = "function"  # an ATen function that is in no group
    CUSTOM = "custom"  # from a user's --schemas file


@dataclass(frozen=True)
class Op:
    name: str  # `add.Tensor`, or `myops::scale` outside ATen
    schema: FunctionSchema
    origin: Origin
    tags: frozenset[str] = frozenset()
    out: str | None = None
    in_place: str | None = None
    native: NativeFunction | None = None
    group: NativeFunctionsGroup | None = None
    # Of a custom op: its schema and its siblings' as the user wrote them, and where.
    declared: tuple[str, ...] = ()
    at: Location | None = None
    forms: tuple["Op", ...] = ()  # its siblings as ops of their own, which a trace may call
    unreadable: str | None = None  # why no value can be stated for one from the dispatcher


def owners_of_forms(ops: Iterable[Op]) -> dict[str, str]:
    """For each out= and in-place form, the op that it is tested with."""
    return {form: op.name for op in ops for form in (op.out, op.in_place) if form}


def same_inputs(first: FunctionSchema, second: FunctionSchema) -> bool:
    """Whether two schemas take the same types, out= arguments aside, as sibling forms do."""
    types = [[argument.type for argument in s.arguments.flat_non_out] for s in (first, second)]
    return types[0] == types[1]


def owners_of_names(ops: Iterable[Op]) -> dict[str, str]:
    """The op that each name selects: its own, or else the one that it is a form of."""
    ops = list(ops)
    own = {op.name: op.name for op in ops}
    return own | owners_of_forms(ops) | own
