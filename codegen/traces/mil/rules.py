"""Loads codegen/data/mil/: the mapping of MIL ops, and the result of each ATen op that it calls.

docs/coreml.md describes the format.
"""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from codegen.installation import DATA
from codegen.traces.calls import Constant

FOLDER = DATA / "mil"

# Each name with its default, or with None if it is required.
Parameters = Mapping[str, ast.expr | None]


@dataclass(frozen=True)
class Rule:
    parameters: Parameters
    settings: Parameters  # inputs of a MIL op that are read as numbers, lists or strings
    let: Mapping[str, ast.expr]
    skip: Mapping[str, ast.expr]  # by reason
    require: Mapping[str, ast.expr]  # by complaint
    effect: ast.expr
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
    files = [_read(path) for path in sorted(FOLDER.rglob("*.yaml"))]

    def section(name: str) -> list[tuple[str, Any]]:
        return [entry for file in files for entry in file.get(name, {}).items()]

    return Rules(
        ops=_rules(section("ops")),
        aten=_rules(section("aten")),
        functions=_rules(section("define")),
        unmapped={op: reason for ops, reason in section("unmapped") for op in ops.split(", ")},
        dtypes={name: Constant(dtype) for name, dtype in section("dtypes")},
    )


def _read(path: Path) -> Any:
    # Every scalar here is an expression, so none is to be read as a YAML number or boolean.
    return yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)


def _rules(entries: Iterable[tuple[str, Any]]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for key, entry in entries:
        names, _, parameters = key.removesuffix(")").partition("(")
        rule = _rule(parameters, **(entry if isinstance(entry, dict) else {"result": entry}))
        for name in names.split(", "):
            if rules.setdefault(name, rule) is not rule:
                raise ValueError(f"{name} is defined twice in {FOLDER}")
    return rules


def _rule(
    parameters: str,
    *,
    settings: str = "",
    let: Mapping[str, str] | None = None,
    skip: Mapping[str, str] | None = None,
    require: Mapping[str, str] | None = None,
    effect: str = "None",
    result: str,
) -> Rule:
    return Rule(
        _parameters(parameters),
        _parameters(settings),
        _expressions(let),
        _expressions(skip),
        _expressions(require),
        _expression(effect),
        _expression(result),
    )


def _parameters(text: str) -> Parameters:
    signature = _expression(f"lambda *, {text}: 0" if text else "lambda: 0")
    assert isinstance(signature, ast.Lambda)
    names = (parameter.arg for parameter in signature.args.kwonlyargs)
    return dict(zip(names, signature.args.kw_defaults, strict=True))


def _expressions(texts: Mapping[str, str] | None) -> dict[str, ast.expr]:
    return {name: _expression(text) for name, text in (texts or {}).items()}


def _expression(text: str) -> ast.expr:
    return ast.parse(f"({text})", mode="eval").body
