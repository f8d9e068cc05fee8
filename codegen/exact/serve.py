"""Answers a worker's questions on standard input, which is a socket.

A question is a line of the formula, the number of points and each `argument=value`, with tabs
between them. The doubles of each value that is `real` or `complex` follow. The answer is three
doubles for each point.
"""

import ast
import socket
import sys
from functools import cache, lru_cache
from struct import pack, unpack
from typing import Any, BinaryIO

from codegen.exact.evaluate import Formula

_BYTES = {"real": 8, "complex": 16}
_REMEMBERED_POINTS = 1 << 17  # the tails repeat the points of the vector bodies


def answer(question: str, stream: BinaryIO) -> bytes:
    text, count, *arguments = question.rstrip("\n").split("\t")
    columns = []
    for kind in (argument.partition("=")[2] for argument in arguments):
        if size := _BYTES.get(kind):
            data = stream.read(size * int(count))
            columns.append([data[start : start + size] for start in range(0, len(data), size)])
    formula = _formula(text, tuple(arguments))
    return b"".join(_at(formula, *point) for point in zip(*columns, strict=True))


@cache
def _formula(text: str, arguments: tuple[str, ...]) -> Formula:
    values = dict(argument.split("=", 1) for argument in arguments)
    columns = [name for name, value in values.items() if value in _BYTES]
    others = {name: _literal(value) for name, value in values.items() if name not in columns}
    return Formula(text, others, columns)


def _literal(text: str) -> Any:
    return float(text) if text in ("nan", "inf", "-inf") else ast.literal_eval(text)


@lru_cache(_REMEMBERED_POINTS)
def _at(formula: Formula, *operands: bytes) -> bytes:
    """Remembered by their bits, since zeros of two signs are equal."""
    point = tuple(
        unpack("d", its)[0] if len(its) == _BYTES["real"] else complex(*unpack("2d", its))
        for its in operands
    )
    return pack("3d", *formula.at(point))


if __name__ == "__main__":
    with socket.socket(fileno=sys.stdin.fileno()) as worker, worker.makefile("rb") as questions:
        for line in questions:
            worker.sendall(answer(line.decode(), questions))
