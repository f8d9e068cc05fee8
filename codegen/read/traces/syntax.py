"""Parses a call's text, such as `((T([8, 3], f16, stride=(1, 8)), 2), {})`, and runs none of it."""

import ast
import math
import re
import warnings

from codegen.errors import InputError, Location
from codegen.read.traces.calls import Call, Constant, Row, Tensor, Untestable, Value
from codegen.read.traces.vocabulary import CONSTANTS, DEVICE, DTYPES

MAX_ROW_LENGTH = 1_000_000
MAX_NESTING = 16
MAX_RANK = 64
MAX_ELEMENTS = 2**50

_OPERATOR = re.compile(r"(?:torch\.ops\.)?(?:aten(?:\.|::))?((?:\w+::)?[\w.]+?)(?:\.default)?")
_GROUPED = re.compile(r"\d{1,3}([\s,.']\d{3})+")
_MOST_CALLS = 10**12
_CUT_SHORT = ("...", "…", "(TRUNCATED)")
_FORM = "((arguments), {keywords})"


def parse_row(operator: str, text: str, model: str, at: Location, count: str = "") -> Row:
    if len(operator) + len(text) > MAX_ROW_LENGTH:
        raise InputError(f"the row is longer than the limit of {MAX_ROW_LENGTH:,} characters", at)
    if text.endswith(_CUT_SHORT) or operator.endswith(_CUT_SHORT):
        return Row(model, at, skip="the viewer cut the cell short; use the dataset's own file")
    name = overload_name(operator, at)
    try:
        return Row(model, at, (_Parser(at).call(name, text),), count=_times(count))
    except Untestable as reason:
        return Row(model, at, skip=str(reason))


def _times(count: str) -> int:
    """It only ranks the ops, so a cell that holds no count stands for one call."""
    digits = re.sub(r"\D", "", count) if _GROUPED.fullmatch(count) else count.replace(",", ".")
    try:
        return min(max(round(float(digits)), 1), _MOST_CALLS)
    except (ValueError, OverflowError):
        return 1


def overload_name(operator: str, at: Location) -> str:
    """`relu` for `aten.relu.default`, and `add.Tensor` for `aten::add.Tensor`."""
    match = _OPERATOR.fullmatch(operator)
    if match is None:
        raise InputError(f"expected an operator such as aten.add.Tensor, not {operator[:60]!r}", at)
    return match[1]


class _Parser:
    def __init__(self, at: Location) -> None:
        self._at = at

    def call(self, name: str, text: str) -> Call:
        match self._tree(text):
            case ast.Tuple([ast.Tuple(args) | ast.List(args), ast.Dict(keys, values)]):
                return Call(
                    name,
                    tuple(self._value(arg, 1) for arg in args),
                    self._keywords(keys, values),
                )
        raise self._malformed(f"expected {_FORM}, with a comma after a lone argument")

    def _tree(self, text: str) -> ast.expr:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text, mode="eval").body
        except (RecursionError, MemoryError):
            raise self._too_deep() from None
        except (SyntaxError, ValueError) as error:
            if "too many nested" in error.args[0]:
                raise self._too_deep() from None
            raise self._malformed(f"{error.args[0]}; expected {_FORM}") from None

    def _keywords(
        self, keys: list[ast.expr | None], values: list[ast.expr]
    ) -> tuple[tuple[str, Value], ...]:
        keywords: dict[str, Value] = {}
        for key, value in zip(keys, values, strict=True):
            match key:
                case ast.Constant(str(name)) if name not in keywords:
                    keywords[name] = self._value(value, 1)
                case _:
                    raise self._malformed("each keyword must be a name in quotes, given once")
        return tuple(keywords.items())

    def _value(self, node: ast.expr, depth: int) -> Value:
        if depth > MAX_NESTING:
            raise self._too_deep()
        match node:
            case ast.Constant(int() | float() | complex() | str() | None as literal):
                return literal
            case ast.List(items) | ast.Tuple(items):
                return tuple(self._value(item, depth + 1) for item in items)
            case ast.Name("inf" | "nan" as word):
                return float(word)
            case ast.Name(word) | ast.Attribute(ast.Name("torch"), word):
                return self._constant(word)
            case ast.UnaryOp(ast.USub(), operand):
                return -self._number(operand, depth)
            case ast.BinOp(
                real, ast.Add() | ast.Sub() as sign, ast.Constant(complex() as imaginary)
            ):
                signed = imaginary if isinstance(sign, ast.Add) else -imaginary
                return self._number(real, depth) + signed
            case ast.Call(ast.Name("T")):
                return self._tensor(node, depth + 1)
            case ast.Call(ast.Name("device") | ast.Attribute(ast.Name("torch"), "device")):
                return DEVICE
            case ast.Call(ast.Name("ST")):
                raise Untestable("the structure of a sparse tensor is not recorded")
            case ast.Call(ast.Name("Opaque"), [ast.Constant(str(kind))]):
                raise Untestable(f"a trace cannot describe its {kind[:60]}")
        raise self._malformed(
            f"the text at column {node.col_offset + 1} of the arguments is not a value"
        )

    def _constant(self, word: str) -> Constant:
        if word not in CONSTANTS:
            raise Untestable(f"'{word[:60]}' is no dtype, layout or format that tests can draw")
        return Constant(CONSTANTS[word])

    def _number(self, node: ast.expr, depth: int) -> complex:
        number = self._value(node, depth + 1)
        if not isinstance(number, int | float | complex):
            raise self._malformed("a sign stands before something that is not a number")
        return number

    def _tensor(self, node: ast.Call, depth: int) -> Tensor:
        parts = dict(zip(("size", "dtype", "stride"), node.args, strict=False))
        parts |= {str(keyword.arg): keyword.value for keyword in node.keywords}
        repeated = len(parts) != len(node.args) + len(node.keywords)
        if repeated or parts.keys() - {"stride", "values"} != {"size", "dtype"}:
            raise self._malformed(
                "expected a tensor as T([sizes], dtype) or T([sizes], dtype, stride=(...))"
            )
        values = {name: self._value(part, depth) for name, part in parts.items()}
        sizes, dtype = self._counts(values["size"], "sizes"), values["dtype"]
        strides = (
            None if values.get("stride") is None else self._counts(values["stride"], "strides")
        )
        if not isinstance(dtype, Constant) or dtype.name not in DTYPES:
            raise self._malformed("a tensor's sizes must be followed by a dtype such as f16")
        if strides is not None and len(strides) != len(sizes):
            raise self._malformed(f"a tensor has {len(sizes)} sizes but {len(strides)} strides")
        if max((math.prod(filter(None, sizes)), *(strides or ()))) > MAX_ELEMENTS:
            raise self._malformed(
                f"a tensor is larger than the limit of {MAX_ELEMENTS:.1e} elements"
            )
        return Tensor(sizes, dtype.name, strides, self._reals(values.get("values", ())))

    def _reals(self, value: Value) -> tuple[float, ...]:
        items = value if isinstance(value, tuple) else (None,)
        reals = tuple(item for item in items if isinstance(item, int | float))
        if len(reals) != len(items):
            raise self._malformed("a tensor's values must be a flat list of real numbers")
        return reals

    def _counts(self, value: Value, what: str) -> tuple[int, ...]:
        items = value if isinstance(value, tuple) else (None,)
        counts = tuple(item for item in items if type(item) is int and item >= 0)
        if len(counts) != len(items):
            raise self._malformed(
                f"a tensor's {what} must be a list of whole numbers, none negative"
            )
        if len(counts) > MAX_RANK:
            raise self._malformed(f"a tensor has more than the limit of {MAX_RANK} dimensions")
        return counts

    def _too_deep(self) -> InputError:
        return self._malformed(f"nested deeper than the limit of {MAX_NESTING} levels")

    def _malformed(self, cause: str) -> InputError:
        return InputError(f"malformed row: {cause}", self._at)
