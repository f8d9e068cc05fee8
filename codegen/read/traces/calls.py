"""What every trace reader gives: rows of calls, whose tensors have a shape."""

from dataclasses import dataclass
from typing import TypeAlias

from codegen.errors import Location


@dataclass(frozen=True)
class Tensor:
    sizes: tuple[int, ...]
    dtype: str  # as the test-value language spells it: float16, int64, bool
    strides: tuple[int, ...] | None = None  # None when contiguous
    values: tuple[float, ...] = ()  # of a custom op's tensor, repeated until that is full


@dataclass(frozen=True)
class Constant:
    """A dtype, layout or memory format as the test-value language spells it, or DEVICE."""

    name: str


Value: TypeAlias = (
    "bool | int | float | complex | str | Tensor | Constant | tuple[Value, ...] | None"
)


@dataclass(frozen=True)
class Call:
    op: str  # an overload as native_functions.yaml spells it: `add.Tensor`, `relu`
    args: tuple[Value, ...] = ()
    kwargs: tuple[tuple[str, Value], ...] = ()  # may name positional arguments too


@dataclass(frozen=True)
class Row:
    """The unit of accounting: the calls that compute it, or why it cannot run."""

    model: str
    at: Location
    calls: tuple[Call, ...] = ()
    skip: str | None = None
    count: int = 1  # how often the model made the call

    def __post_init__(self) -> None:
        if bool(self.calls) == bool(self.skip):
            raise ValueError("a row has either calls or a reason to skip it")


class Untestable(Exception):
    """A well-formed call cannot become a test. The message is the reason to skip its row."""
