"""Reads operator logs: an `Operator: name` line, then a `cnt: N, arguments` line for each call."""

import re
from collections.abc import Iterator

from codegen.errors import InputError, Location
from codegen.read.traces.calls import Row
from codegen.read.traces.syntax import overload_name, parse_row

_OPERATOR = re.compile(r"operator\s*:(.*)", re.IGNORECASE)
_CALL = re.compile(r"cnt\s*:\s*(\d+)\s*,(.*)", re.IGNORECASE)
_CALL_ANYWHERE = re.compile(r"^[ \t]*cnt[ \t]*:", re.IGNORECASE | re.MULTILINE)


def is_log(text: str) -> bool:
    return _CALL_ANYWHERE.search(text) is not None


def read_log(text: str, file: str, model: str) -> Iterator[Row]:
    operator = None
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        at = Location(file, number)
        if call := _CALL.fullmatch(line):
            if operator is None:
                raise InputError("a `cnt:` line comes before any `Operator:` line", at)
            yield parse_row(operator, call[2].strip(), model, at, count=call[1])
        elif heading := _OPERATOR.fullmatch(line):
            operator = overload_name(heading[1].strip(), at)
        elif line and not line.startswith("#"):
            expected = "`Operator: name` or `cnt: N, arguments`"
            raise InputError(f"malformed row: expected {expected}, not {line[:60]!r}", at)
