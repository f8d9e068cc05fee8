"""Loads codegen/data/mil/: the mapping of MIL ops, and the result of each ATen op that it calls.

docs/coreml.md describes the format.
"""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from codegen.errors import InputError, Location
from codegen.installation import DATA
from codegen.traces.calls import Constant
from codegen.yamlfile import Node, read_sections

FOLDER = DATA / "mil"
_SECTIONS = ("ops", "aten", "define", "unmapped", "dtypes")
_KEYS = ("settings", "let", "skip", "require", "effect", "result")

# Each name with its default, or with None if it is required.
Parameters = Mapping[str, ast.expr | None]


@dataclass(frozen=True)
class Rule:
    parameters: Parameters
    settings: Parameters  # inputs of a MIL op that are read as numbers, lists or strings
    let: Mapping[str, ast.expr]
    skip: Mapping[str, ast.expr]  # by reason
    require: Mapping[str, ast.expr]  # by complaint
    effect: ast.expr | None
    result: ast.expr


@dataclass(frozen=True)
class Rules:
    ops: Mapping[str, Rule]
    aten: Mapping[str, Rule]
    functions: Mapping[str, Rule]
    unmapped: Mapping[str, str]  # MIL op -> reason
    dtypes: Mapping[str, Constant]  # by MIL's name


@cache
def load_rules() -> Rules:
    files = [read_sections(path, _SECTIONS) for path in sorted(FOLDER.rglob("*.yaml"))]

    def entries(section: str) -> list[tuple[str, Node]]:
        return [
            item for file in files if section in file for item in file[section].mapping().items()
        ]

    return Rules(
        ops=_rules(entries("ops")),
        aten=_rules(entries("aten")),
        functions=_rules(entries("define")),
        unmapped={op: why.text() for ops, why in entries("unmapped") for op in ops.split(", ")},
        dtypes={name: Constant(dtype.text()) for name, dtype in entries("dtypes")},
    )


def _rules(entries: Iterable[tuple[str, Node]]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for key, entry in entries:
        names, _, parameters = key.removesuffix(")").partition("(")
        rule = _rule(parameters, entry)
        for name in names.split(", "):
            if rules.setdefault(name, rule) is not rule:
                raise InputError(f"'{name}' is defined twice", entry.at)
    return rules


def _rule(parameters: str, entry: Node) -> Rule:
    brief = isinstance(entry.value, str)
    fields = {"result": entry} if brief else entry.fields(_KEYS, required=["result"])

    def expressions(key: str) -> dict[str, ast.expr]:
        nodes = fields[key].mapping() if key in fields else {}
        return {name: _expression(node.text(), node.at) for name, node in nodes.items()}

    return Rule(
        parameters=_parameters(parameters, entry.at),
        settings=_parameters(fields["settings"].text(), entry.at) if "settings" in fields else {},
        let=expressions("let"),
        skip=expressions("skip"),
        require=expressions("require"),
        effect=_expression(fields["effect"].text(), entry.at) if "effect" in fields else None,
        result=_expression(fields["result"].text(), entry.at),
    )


def _parameters(text: str, at: Location) -> Parameters:
    signature = _expression(f"lambda *, {text}: 0" if text else "lambda: 0", at)
    assert isinstance(signature, ast.Lambda)
    names = (parameter.arg for parameter in signature.args.kwonlyargs)
    return dict(zip(names, signature.args.kw_defaults, strict=True))


def _expression(text: str, at: Location) -> ast.expr:
    try:
        return ast.parse(f"({text})", mode="eval").body
    except SyntaxError as error:
        raise InputError(f"invalid expression: {error.msg}", at) from None
