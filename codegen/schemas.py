"""Reads a user's --schemas files into ops, each with its out= and in-place siblings.

torchgen parses the types. Its rules for whole schemas are ATen's conventions, which TORCH_LIBRARY
does not ask for, so the schema is put together here.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from torchgen.model import (
    Annotation,
    Argument,
    Arguments,
    BaseOperatorName,
    FunctionSchema,
    OperatorName,
    Return,
    Type,
)

from codegen.errors import InputError, Location
from codegen.ops import Op, Origin, same_inputs
from codegen.values.expression import parse_at
from codegen.yamlfile import Node, read_yaml

MAX_LENGTH = 5_000

# Of native_functions.yaml's keys, only func and tags matter to a test.
_KEYS = (
    *("func", "tags", "variants", "dispatch", "autogen", "python_module", "precomputed"),
    *("structured", "structured_delegate", "structured_inherits", "device_check", "device_guard"),
    *("manual_cpp_binding", "manual_kernel_registration", "cpp_no_default_args"),
    *("category_override", "ufunc_inner_loop", "use_const_ref_for_mutable_tensors", "kernels"),
)
_NAME = r"[A-Za-z_]\w*"
_SCHEMA = re.compile(
    rf"(?:(?P<namespace>{_NAME})::)?(?P<name>{_NAME})(?:\.(?P<overload>{_NAME}))? ?"
    r"\((?P<arguments>.*)\) ?-> ?(?P<returns>.+)",
    re.ASCII,
)
_ITEM = re.compile(
    r"(?P<type>[\w.]+) ?(?:\((?P<alias>[^()]*)\)|(?P<mutable>!))?"
    rf"(?P<suffix>(?: ?(?:\?|!|\[\d{{0,3}}\])){{0,4}})"
    rf" ?(?P<name>{_NAME})?(?: ?= ?(?P<default>.+))?",
    re.ASCII,
)
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|.""")
# What TORCH_LIBRARY takes and torchgen has no type for.
_NEAREST_TYPES = {"SymFloat": "float", "complex": "Scalar"}


class _Schema(FunctionSchema):
    def __post_init__(self) -> None:
        pass


@dataclass(frozen=True)
class _Declaration:
    name: str
    text: str
    schema: FunctionSchema
    tags: frozenset[str]
    at: Location

    @property
    def base(self) -> str:
        return self.name.partition(".")[0]


def read_schemas(paths: Iterable[Path]) -> dict[str, Op]:
    declarations: dict[str, _Declaration] = {}
    for path in dict.fromkeys(paths):
        root = read_yaml(path)
        if not root.sequence():
            raise InputError("no schema here; add a line such as `- func: myops::...`", root.at)
        for node in root.sequence():
            new = _declaration(node)
            if old := declarations.get(new.name):
                raise InputError(f"'{new.name}' is declared at {old.at} too", new.at)
            declarations[new.name] = new
    return {op.name: op for op in sorted(_ops(declarations.values()), key=lambda op: op.name)}


def _ops(declarations: Iterable[_Declaration]) -> list[Op]:
    by_base: dict[str, list[_Declaration]] = {}
    for declaration in declarations:
        by_base.setdefault(declaration.base, []).append(declaration)
    taken: set[str] = set()

    def sibling(of: _Declaration, bases: list[str], out: bool) -> _Declaration | None:
        for other in (other for base in bases for other in by_base.get(base, ())):
            is_form = bool(other.schema.arguments.out) == out and _writes(other.schema)
            if is_form and other.name not in taken and same_inputs(of.schema, other.schema):
                taken.add(other.name)
                return other
        return None

    everything = [declaration for same in by_base.values() for declaration in same]
    siblings = {
        each.name: (
            sibling(each, [each.base, f"{each.base}_out"], out=True),
            sibling(each, [f"{each.base}_"], out=False),
        )
        for each in everything
        if not _writes(each.schema)
    }
    return [
        _op(each, *siblings.get(each.name, (None, None)))
        for each in everything
        if each.name not in taken
    ]


def _op(main: _Declaration, out: _Declaration | None, in_place: _Declaration | None) -> Op:
    return Op(
        name=main.name,
        schema=main.schema,
        origin=Origin.CUSTOM,
        tags=main.tags,
        out=out.name if out else None,
        in_place=in_place.name if in_place else None,
        declared=tuple(form.text for form in (main, out, in_place) if form),
        at=main.at,
    )


def _writes(schema: FunctionSchema) -> bool:
    return any(argument.is_write for argument in schema.schema_order_arguments())


def _declaration(node: Node) -> _Declaration:
    if not isinstance(node.value, dict):
        raise node.expected("an entry such as `- func: myops::scale(Tensor self) -> Tensor`")
    fields = node.fields(_KEYS, required=["func"])
    text, at = " ".join(fields["func"].text().split()), fields["func"].at
    if len(text) > MAX_LENGTH:
        raise InputError(f"the schema is longer than the limit of {MAX_LENGTH} characters", at)
    parts = _SCHEMA.fullmatch(text)
    if not parts:
        raise fields["func"].expected("a schema such as myops::scale(Tensor self) -> Tensor")
    if parts["namespace"] in (None, "aten"):
        raise InputError(
            f"give '{parts['name']}' your own namespace, as in myops::{parts['name']}; "
            "for ops added to ATen, use --native-functions",
            at,
        )
    base = BaseOperatorName(f"{parts['namespace']}::{parts['name']}", False, False)
    name = OperatorName(base, parts["overload"] or "")
    returns = parts["returns"]
    returns = returns[1:-1] if returns.startswith("(") and returns.endswith(")") else returns
    items = [_item(item, at) for item in _split(returns)]
    schema = _Schema(
        name,
        _arguments(parts["arguments"], at),
        tuple(Return(item.name or None, item.type, item.annotation) for item in items),
    )
    tags = frozenset(fields["tags"].texts() if "tags" in fields else ())
    return _Declaration(str(name), text, schema, tags, at)


def _arguments(text: str, at: Location) -> Arguments:
    items = _split(text)
    star = items.index("*") if "*" in items else len(items)
    positional = [_item(item, at) for item in items[:star]]
    keywords = [_item(item, at) for item in items[star + 1 :]]
    names = [argument.name for argument in positional + keywords]
    if "" in names or len(set(names)) < len(names):
        raise InputError("each argument needs a name of its own", at)
    first_out = len(keywords)
    while first_out and keywords[first_out - 1].is_write:
        first_out -= 1
    return Arguments(
        pre_self_positional=(),
        self_arg=None,
        post_self_positional=tuple(positional),
        pre_tensor_options_kwarg_only=tuple(keywords[:first_out]),
        tensor_options=None,
        post_tensor_options_kwarg_only=(),
        out=tuple(keywords[first_out:]),
    )


def _item(text: str, at: Location) -> Argument:
    """An argument or a return. Tests need to know only whether it is written to, not its alias."""
    parts = _ITEM.fullmatch(text)
    if not parts:
        raise InputError(f"cannot read `{text}`; expected a type and a name, as in `int dim=0`", at)
    spelling = _NEAREST_TYPES.get(parts["type"], parts["type"])
    try:
        type_ = Type.parse(spelling + re.sub("[ !]", "", parts["suffix"]))
    except (RuntimeError, AssertionError):
        hint = "schemas have types such as Tensor, int, float, bool, str, Scalar and int[]"
        raise InputError(f"unknown type '{spelling}' in `{text}`; {hint}", at) from None
    written = "!" in f"{parts['alias']}{parts['mutable']}{parts['suffix']}"
    return Argument(
        name=parts["name"] or "",
        type=type_,
        default=parse_at(parts["default"], at).text if parts["default"] else None,
        annotation=Annotation(("a",), written, ()) if written or parts["alias"] else None,
    )


def _split(text: str) -> list[str]:
    """Splits at the commas that are outside brackets and quotes."""
    items, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in "([") - (token in ")]")
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    return [item.strip() for item in items] if text.strip() else []
