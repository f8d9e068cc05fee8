"""The words that YAML files may use: those of data/vocabulary.yaml, and the engine's own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from codegen.installation import CPP, DATA
from codegen.read.yamlfile import Node, read_yaml

Words = tuple[str, ...]

FOUNDATIONS = "foundations"  # as an op, it stands for a device's allocation, copies and views

_ENUM_OF_TRAIT = {
    "layout": "LayoutTrait",
    "values": "Fill",
    "size": "Size",
    "arguments": "ArgumentsTrait",
    "symptom": "Symptom",
    "kernel": "Kernel",
}


@dataclass(frozen=True)
class Primitive:
    takes: Words  # its parameter lists
    gives: str | None  # the type of its result, where that is fixed


@dataclass(frozen=True)
class Vocabulary:
    checks: Words
    sweeps: Words
    traits: Mapping[str, Words]  # one with no words takes any
    dtypes: Words
    dtype_classes: Mapping[str, Words]
    constants: Mapping[str, str]  # the type of each, dtypes included
    functions: Mapping[str, Primitive]
    schema_defaults: Mapping[str, str]

    def expand_dtypes(self, node: Node) -> Words:
        """The dtypes that one or more names of dtypes, or of their classes, stand for."""
        valid = [*self.dtypes, *self.dtype_classes]
        names = [item.word("dtype", valid) for item in node.one_or_more()]
        return tuple(
            dict.fromkeys(d for name in names for d in self.dtype_classes.get(name, [name]))
        )


@cache
def vocabulary() -> Vocabulary:
    data = read_yaml(DATA / "vocabulary.yaml").mapping()
    constants = _table(data["constants"])
    dtypes = data["dtypes"].texts()
    enums = {words[0]: words[1:] for words in _calls("plan/words.def")}
    checks = tuple(name for (name,) in _calls("checks/checks.def"))
    return Vocabulary(
        checks=checks,
        sweeps=tuple(name for (name,) in _calls("sweeps/sweeps.def")),
        traits=dict.fromkeys(enums["Trait"], ())
        | {trait: enums[enum] for trait, enum in _ENUM_OF_TRAIT.items()}
        | {"check": checks, "mixed": ("true", "false")},
        dtypes=dtypes,
        dtype_classes=_table(data["dtype_classes"]),
        constants={name: type_ for type_, names in constants.items() for name in names}
        | dict.fromkeys(dtypes, "ScalarType"),
        functions={name: _primitive(node) for name, node in data["functions"].mapping().items()},
        schema_defaults={k: v.text() for k, v in data["schema_defaults"].mapping().items()},
    )


def _calls(path: str) -> list[Words]:
    """The arguments of each macro in one of the engine's lists."""
    calls = re.findall(r"^\w+\((.*?)\)", (CPP / "engine" / path).read_text(), re.M | re.S)
    return [tuple(word.strip().removesuffix("_") for word in call.split(",")) for call in calls]


def _table(node: Node) -> dict[str, Words]:
    return {key: words.texts() for key, words in node.mapping().items()}


def _primitive(node: Node) -> Primitive:
    fields = node.fields(["takes", "gives"], required=["takes"])
    return Primitive(fields["takes"].texts(), fields["gives"].text() if "gives" in fields else None)
