"""Reads data/kernels/fast_paths.yaml into one row for each op and path."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from codegen.installation import DATA
from codegen.read.native import Aten
from codegen.read.yamlfile import Node, read_yaml


@dataclass(frozen=True)
class Operand:
    position: int = -1
    otherwise: float | None = None


@dataclass(frozen=True)
class FastPath:
    """cpp/kernels/fast_path.h says what each field means."""

    op: str
    function: str
    is_managed: bool
    loop: str | None = None
    operands: tuple[Operand, ...] = ()
    is_in_place: bool = False
    condition: int | None = None
    text: str | None = None
    number: float | None = None


def read_fast_paths(aten: Aten) -> list[FastPath]:
    """Of one op's paths, the later are tried first. Ops that this release lacks are left out."""
    sections = read_yaml(DATA / "kernels/fast_paths.yaml").mapping()
    paths = [
        FastPath(op, function, section == "managed")
        for section in ("managed", "unmanaged")
        for function, ops in sections[section].mapping().items()
        for op in ops.texts()
    ]
    paths += [path for entry in sections["elementwise"].sequence() for path in _elementwise(entry)]
    return [
        path
        for path in paths
        if path.op in aten.functions or ("::" in path.op and not path.is_in_place)
    ]


def _elementwise(entry: Node) -> Iterator[FastPath]:
    keys = "loop", "takes", "when", "in_place", "ops", "each_its_own_loop"
    fields = entry.fields(keys, required=["takes"])
    shared = FastPath(
        "", "elementwise", True, operands=tuple(map(_operand, fields["takes"].texts()))
    )
    for position, value in fields["when"].mapping().items() if "when" in fields else ():
        is_text = value.text().isalpha()
        shared = replace(
            shared,
            condition=int(position),
            text=value.text() if is_text else None,
            number=None if is_text else value.number(),
        )
    for op in fields["ops" if "loop" in fields else "each_its_own_loop"].texts():
        name, dot, overload = op.partition(".")
        path = replace(shared, op=op, loop=fields["loop"].text() if "loop" in fields else name)
        yield path
        if "in_place" not in fields or fields["in_place"].flag():
            yield replace(path, op=f"{name}_{dot}{overload}", is_managed=False, is_in_place=True)


def _operand(text: str) -> Operand:
    operand = Operand()
    for word in text.split():
        is_position = word.isdigit()
        operand = (
            replace(operand, position=int(word))
            if is_position
            else replace(operand, otherwise=float(word))
        )
    return operand
