"""Reads a user's --schemas files into ops, each with its out= and in-place siblings."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from torchgen.model import DeviceCheckType, DispatchKey, FunctionSchema, Variant

from codegen.errors import InputError, Location
from codegen.read.ops import Op, Origin, same_inputs
from codegen.read.schema_syntax import parse_schema
from codegen.read.yamlfile import Node, read_yaml

# Of native_functions.yaml's keys, only func and tags matter to a test. The others are checked
# where they have a fixed set of values, as a slip there is a slip in the user's own build.
_FLAG_KEYS = (
    *("structured", "device_guard", "manual_cpp_binding", "manual_kernel_registration"),
    "use_const_ref_for_mutable_tensors",
)
_KEYS = (
    *("func", "tags", "variants", "dispatch", "autogen", "python_module", "precomputed"),
    *("structured_delegate", "structured_inherits", "device_check", "cpp_no_default_args"),
    *("category_override", "ufunc_inner_loop", "kernels", *_FLAG_KEYS),
)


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


def read_schemas(paths: Iterable[Path], tags: Collection[str]) -> dict[str, Op]:
    declarations: dict[str, _Declaration] = {}
    for path in dict.fromkeys(paths):
        root = read_yaml(path)
        if not root.sequence():
            raise InputError("no schema here; add a line such as `- func: myops::...`", root.at)
        for node in root.sequence():
            new = _declaration(node, tags)
            if old := declarations.get(new.name):
                raise InputError(f"'{new.name}' is declared at {old.at} too", new.at)
            declarations[new.name] = new
    return {op.name: op for op in sorted(_ops(declarations.values()), key=lambda op: op.name)}


def registered_ops(schemas: Iterable[tuple[str, Iterable[str]]]) -> dict[str, Op]:
    """Of schemas as the dispatcher prints them, with their tags."""
    at, declarations, unreadable = Location("the dispatcher", 1), [], {}
    for text, tags in schemas:
        name = text.partition("(")[0]
        try:
            schema = parse_schema(Node(text, at))
        except InputError as error:
            schema = parse_schema(Node(f"{name}() -> ()", at))
            unreadable[name] = str(error).removeprefix(f"{at}: ")
        declarations.append(_Declaration(name, text, schema, frozenset(tags), at))

    def undeclared(op: Op) -> Op:
        forms = tuple(map(undeclared, op.forms))
        return replace(op, declared=(), at=None, forms=forms, unreadable=unreadable.get(op.name))

    return {op.name: undeclared(op) for op in sorted(_ops(declarations), key=lambda op: op.name)}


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
        forms=tuple(_op(form, None, None) for form in (out, in_place) if form),
    )


def _writes(schema: FunctionSchema) -> bool:
    return any(argument.is_write for argument in schema.schema_order_arguments())


def _declaration(node: Node, valid_tags: Collection[str]) -> _Declaration:
    if not isinstance(node.value, dict):
        raise node.expected("an entry such as `- func: myops::scale(Tensor self) -> Tensor`")
    fields = node.fields(_KEYS, required=["func"])
    text = " ".join(fields["func"].text().split())
    schema = parse_schema(Node(text, fields["func"].at))
    _check_unused(fields)
    tags = _words(fields.get("tags"), "tag", valid_tags)
    return _Declaration(str(schema.name), text, schema, tags, fields["func"].at)


def _check_unused(fields: dict[str, Node]) -> None:
    _words(fields.get("variants"), "variant", Variant.__members__)
    _words(fields.get("device_check"), "device check", DeviceCheckType.__members__)
    for keys, kernel in (fields["dispatch"].mapping() if "dispatch" in fields else {}).items():
        _words(Node(keys, kernel.at), "dispatch key", DispatchKey.__members__)
    for key in _FLAG_KEYS:
        if key in fields:
            fields[key].flag()


def _words(node: Node | None, kind: str, valid: Collection[str]) -> frozenset[str]:
    """From a list, or from text with commas between them."""
    if node is None or node.is_null:
        return frozenset()
    return frozenset(
        Node(word, item.at).word(kind, valid)
        for item in (node.value if isinstance(node.value, list) else [node])
        for word in item.text().split(",")
    )
