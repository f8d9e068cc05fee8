"""Reads the entries under `ops` in a file of test values, and matches them to their ops."""

from collections.abc import Mapping
from dataclasses import dataclass

from torchgen.model import Argument

from codegen.errors import InputError, Location, unknown
from codegen.read.catalog import Catalog, DataFile, patterns_of
from codegen.read.selection import Precision, precision
from codegen.read.values.functions import is_name
from codegen.read.values.sizes import Size, read_sizes
from codegen.read.yamlfile import Node

OPTION_KEYS = (
    "dtype",
    "dtypes",
    "broadcasts",
    "random",
    "compare",
    "across_devices",
    "differentiable",
    "directions",
    "distribution",
    "trivial",
    "exempt",
    "on_cpu",
    "matrices",
    "exact",
    "needs",
    "reference",
    "family",
    "skip",
)
_KEYS = ("args", "cases", "sizes", "torch", *OPTION_KEYS)


@dataclass(frozen=True, eq=False)
class Entry:
    file: DataFile
    at: Location
    ops: Mapping[str, Precision]  # those that it matches, and how precisely
    arguments: Mapping[str, list[Argument]]  # of all those ops, by name
    args: Mapping[str, Node]
    cases: tuple[Mapping[str, Node], ...] | None
    sizes: Mapping[str, Size]
    options: Mapping[str, Node]

    @property
    def gives_values(self) -> bool:
        return bool(self.args or self.cases)


def read_entry(
    key: str, node: Node, file: DataFile, catalog: Catalog, sizes: Mapping[str, Size]
) -> Entry | None:
    """The entry, unless it is for another torch release."""
    if not catalog.is_for_this_release(node.mapping()):
        return None
    ops: dict[str, Precision] = {}
    for pattern in sorted(patterns_of(Node(key, node.at)), key=precision):
        ops |= dict.fromkeys(catalog.match(pattern, node.at, file.built_in), precision(pattern))
    arguments: dict[str, list[Argument]] = {}
    for name in ops:
        for argument in catalog.ops[name].schema.schema_order_arguments():
            arguments.setdefault(argument.name, []).append(argument)
    if misplaced := [name for name in node.mapping() if name in arguments and name not in _KEYS]:
        at = node.mapping()[misplaced[0]].at
        raise InputError(f"unknown key '{misplaced[0]}'; an argument belongs under `args`", at)
    fields = node.fields(_KEYS)
    entry = Entry(
        file=file,
        at=node.at,
        ops=ops,
        arguments=arguments,
        args=fields["args"].mapping() if "args" in fields else {},
        cases=tuple(c.mapping() for c in fields["cases"].sequence()) if "cases" in fields else None,
        sizes=read_sizes(fields["sizes"], sizes) if "sizes" in fields else {},
        options={name: value for name, value in fields.items() if name in OPTION_KEYS},
    )
    if not catalog.forgives(file.built_in):
        _check_argument_names(entry)
    return entry


def _check_argument_names(entry: Entry) -> None:
    named = [item for values in (entry.args, *(entry.cases or ())) for item in values.items()]
    if on_cpu := entry.options.get("on_cpu"):
        named += [(name, on_cpu) for name in on_cpu.texts()]
    if (directions := entry.options.get("directions")) and not directions.is_null:
        named += directions.mapping().items()
    for name, node in named:
        if name in entry.arguments or (name.startswith("_") and is_name(name)):
            continue
        if not is_name(name):
            hint = "inside { }, put quotes around a value that holds a comma"
            raise InputError(f"'{name}' is not the name of an argument; {hint}", node.at)
        raise unknown("argument", name, entry.arguments, node.at)
