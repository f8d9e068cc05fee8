"""Answers a worker's questions on standard input, which is a socket.

A question is a line of the formula, the number of points and each `argument=value`, with tabs
between them. The doubles of each value that is `real` or `complex` follow. The answer is three
doubles for each point.
"""

import ast
import socket
import sys
from array import array
from functools import cache, lru_cache
from typing import Any, BinaryIO

from codegen.exact.evaluate import Formula

_REMEMBERED_POINTS = 1 << 17  # the tails repeat the points of the vector bodies


def answer(question: str, stream: BinaryIO) -> bytes:
    text, count, *arguments = question.rstrip("\n").split("\t")
    columns: list[Any] = []
    for kind in (argument.partition("=")[2] for argument in arguments):
        if kind in ("real", "complex"):
            parts = array("d", stream.read(8 * int(count) * (1 if kind == "real" else 2)))
            columns.append(parts if kind == "real" else map(complex, parts[::2], parts[1::2]))
    formula = _formula(text, tuple(arguments))
    # Zeros of two signs are equal, but their texts are not.
    points = (_at(formula, point, repr(point)) for point in zip(*columns, strict=True))
    return array("d", (part for point in points for part in point)).tobytes()


@cache
def _formula(text: str, arguments: tuple[str, ...]) -> Formula:
    values = dict(argument.split("=", 1) for argument in arguments)
    columns = [name for name, value in values.items() if value in ("real", "complex")]
    others = {name: _literal(value) for name, value in values.items() if name not in columns}
    return Formula(text, others, columns)


def _literal(text: str) -> Any:
    return float(text) if text in ("nan", "inf", "-inf") else ast.literal_eval(text)


@lru_cache(_REMEMBERED_POINTS)
def _at(formula: Formula, point: tuple[complex, ...], _text: str) -> tuple[float, float, float]:
    return formula.at(point)


if __name__ == "__main__":
    with socket.socket(fileno=sys.stdin.fileno()) as worker, worker.makefile("rb") as questions:
        for line in questions:
            worker.sendall(answer(line.decode(), questions))
