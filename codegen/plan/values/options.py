"""The keys of an op's entries besides its values: what to sweep, compare, exempt or skip."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from codegen.errors import InputError, Location, unknown
from codegen.plan.values.cases import Binding
from codegen.read.known_failures import read_conditions
from codegen.read.ops import Op, Origin
from codegen.read.selection import Precision
from codegen.read.values.entries import Entry
from codegen.read.values.expression import parse_at, source_text
from codegen.read.values.formulas import read_formula
from codegen.read.values.functions import aten_overload
from codegen.read.values.library import Library
from codegen.read.vocabulary import vocabulary
from codegen.read.yamlfile import Node

_FILES_OF_NO_FAMILY = (
    "conversions",
    "derivatives",
    "distributions",
    "extremes",
    "formulas",
    "tracing",
)
_EXEMPT_BY = ("probe", "dtype", "mixed", "layout", "values", "size", "arguments", "choice")


@dataclass(frozen=True)
class Exemption:
    reason: str
    when: Mapping[str, tuple[str, ...]]  # if it is empty, the whole check or sweep is left out

    def __str__(self) -> str:
        limits = "".join(f" ({trait}: {', '.join(words)})" for trait, words in self.when.items())
        return self.reason + limits


@dataclass(frozen=True)
class Options:
    dtype: str | None
    dtypes: tuple[str, ...]
    broadcasts: bool
    random: bool
    compare: Binding | None
    across_devices: Binding | None
    differentiable: Binding | None
    directions: Binding | None
    distribution: Binding | None
    trivial: str | None
    exempt: Mapping[str, Exemption]
    on_cpu: tuple[str, ...]
    matrices: tuple[str, ...]
    exact: str | None
    needs: str | None
    reference: str | None
    family: str | None
    skip: str | None
    users_values: bool  # whether a user's file gives the op values
    skipped_by_user: bool
    written: Mapping[str, Location]  # where each key that an entry sets is

    @property
    def comparisons(self) -> tuple[Binding, ...]:
        lists = self.compare, self.across_devices, self.differentiable, self.directions
        return tuple(filter(None, (*lists, self.distribution)))


def read_options(op: Op, layers: Sequence[Entry], library: Library) -> Options:
    nodes = _last_of_each(op, layers)
    arguments = [argument.name for argument in op.schema.schema_order_arguments()]
    built_in_files = [entry.file.path.stem for entry in layers if entry.file.built_in]
    built_in_files = [stem for stem in built_in_files if stem not in _FILES_OF_NO_FAMILY]

    def text(key: str) -> str | None:
        return " ".join(nodes[key].text().split()) if key in nodes else None

    def flag(key: str, implied_by: str) -> bool:
        return nodes[key].flag() if key in nodes else implied_by in op.tags

    def comparison(key: str) -> Binding | None:
        return _comparison(key, nodes[key], library) if key in nodes else None

    def named(key: str) -> tuple[str, ...]:
        return tuple(name for name in arguments if key in nodes and name in nodes[key].texts())

    exact = read_formula(nodes["exact"], arguments) if "exact" in nodes else None
    return Options(
        dtype=nodes["dtype"].word("dtype", vocabulary().dtypes) if "dtype" in nodes else None,
        dtypes=vocabulary().expand_dtypes(nodes["dtypes"]) if "dtypes" in nodes else (),
        broadcasts=flag("broadcasts", "pointwise") or bool(exact),
        random=flag("random", "nondeterministic_seeded") or "distribution" in nodes,
        compare=comparison("compare"),
        across_devices=comparison("across_devices"),
        differentiable=comparison("differentiable"),
        directions=_directions(nodes.get("directions"), arguments, library),
        distribution=comparison("distribution"),
        trivial=text("trivial"),
        exempt=_exempt(nodes["exempt"]) if "exempt" in nodes else {},
        on_cpu=named("on_cpu"),
        matrices=named("matrices"),
        exact=exact,
        needs=text("needs"),
        reference=_reference(op, nodes["reference"], library) if "reference" in nodes else None,
        family=text("family") or (built_in_files[-1] if built_in_files else None),
        skip=text("skip"),
        users_values=any(entry.gives_values and not entry.file.built_in for entry in layers),
        skipped_by_user="skip" in nodes
        and any(e.options.get("skip") is nodes["skip"] for e in layers if not e.file.built_in),
        written={key: node.at for key, node in nodes.items()},
    )


def _last_of_each(op: Op, layers: Sequence[Entry]) -> dict[str, Node]:
    nodes: dict[str, Node] = {}
    for entry in layers:
        if entry.gives_values and entry.ops.get(op.name, Precision.NAME) > Precision.GLOB:
            nodes.pop("skip", None)
        earlier, own = nodes.get("exempt"), entry.options.get("exempt")
        nodes |= entry.options
        if earlier and own and isinstance(earlier.value, dict) and isinstance(own.value, dict):
            nodes["exempt"] = Node(earlier.value | own.value, own.at)
    for key in ("skip", "trivial"):
        if key in nodes and str(nodes[key].value).lower() in ("true", "false"):
            raise nodes[key].expected(f"the reason for `{key}`, or null")
    return {key: node for key, node in nodes.items() if not node.is_null}


def _comparison(key: str, node: Node, library: Library) -> Binding:
    expression = parse_at(source_text(node), node.at)
    if expression.text == "[]":
        raise node.expected("one expression or more")
    if not isinstance(expression.tree, ast.List):
        expression = parse_at(f"[{expression.text}]", node.at)
    library.functions.check(expression, node.at)
    names = tuple(name for name in expression.names if name != "result")
    return Binding(key, expression.text, names, node.at)


def _directions(node: Node | None, arguments: Sequence[str], library: Library) -> Binding | None:
    """As a list with an item for each argument."""
    if node is None:
        return None
    given = {name: source_text(its) for name, its in node.mapping().items()}
    items = ", ".join(given.get(name, name) for name in arguments)
    return _comparison("directions", Node(f"[{items}]", node.at), library)


def _exempt(node: Node) -> dict[str, Exemption]:
    if not isinstance(node.value, dict):
        raise node.expected("checks or sweeps with their reasons, as in {layout: reads strides}")
    valid = (*vocabulary().checks, *vocabulary().sweeps)
    for name, reason in node.value.items():
        if name not in valid:
            raise unknown("check or sweep", name, valid, reason.at)
        if reason.is_null:
            raise InputError(f"give the reason why the op is exempt from '{name}'", reason.at)
    return {name: _exemption(name, its) for name, its in node.value.items()}


def _exemption(name: str, node: Node) -> Exemption:
    if not isinstance(node.value, dict):
        return Exemption(node.text(), {})
    traits = _EXEMPT_BY if name in vocabulary().checks else _EXEMPT_BY[1:]
    fields = node.fields(["reason", *traits], required=["reason"])
    return Exemption(fields["reason"].text(), read_conditions(fields))


def is_python_function(reference: str) -> bool:
    return bool(re.fullmatch(r"[\w./-]+:[\w.]+", reference))


def _reference(op: Op, node: Node, library: Library) -> str:
    if is_python_function(node.text()):
        if op.origin is not Origin.CUSTOM:
            raise InputError(f"{op.name} is compared with stock libtorch, not with Python", node.at)
        return node.text()
    if re.search(r"^def\s", node.text(), re.MULTILINE):
        return node.text() + "\n"
    return str(aten_overload(node.text(), library.catalog.aten.functions, node.at).func.name)
