"""Reads tables of calls: CSV, TSV, a dataset viewer's page as pasted, and Parquet.

A viewer breaks its header over several lines, so a header is optional. Without one, a row's cells
are told apart by their look.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from codegen.errors import InputError, Location
from codegen.read.traces.calls import Row
from codegen.read.traces.syntax import MAX_ROW_LENGTH, parse_row

_OPERATOR_TITLES = ("operator name", "op name", "opname", "operator", "op", "name")
_ARGUMENTS_TITLES = ("args", "arguments", "inputs")
_MODEL_TITLES = ("used in model", "model", "model name")
_COUNT_TITLES = ("count", "cnt", "calls")

_OPERATOR = re.compile(r"aten(\.|::)\w[\w.]*…?$|torch\.ops\.[\w.]+$")
_OTHER_OPERATOR = re.compile(r"\w+(::[\w.]+|\.\w+\.\w+)$")
_ARGUMENTS = re.compile(r"\(\s*[(\[]")
# The separator is whatever stands next to the first cell of arguments or operator.
_SEPARATOR = re.compile(
    r"""aten(?:\.|::)[\w.]{1,200}["' ]{0,99}([\t,;|]) | ([\t,;|])["' ]{0,99}(?:\(\(|aten[.:])""",
    re.VERBOSE,
)

_Record = tuple[Location, Sequence[str]]


@dataclass(frozen=True)
class _Columns:
    operator: int | None
    arguments: int | None
    model: int | None
    count: int | None = None


def read_table(text: str, file: str, model: str) -> Iterator[Row]:
    if found := _SEPARATOR.search(text):
        yield from _rows(_records(text, found[1] or found[2], file), model)


def read_parquet(path: Path, file: str, model: str) -> Iterator[Row]:
    """A row's number, from 1, stands for its line."""
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise InputError(f"{file}: reading Parquet needs pyarrow: pip install pyarrow") from None
    try:
        table = parquet.ParquetFile(path)
        titles = table.schema_arrow.names
        header = _header(titles)
        if header is None:
            raise InputError(f"{file}: expected the columns op_name and args, not {titles}")
        wanted = [titles[i] for i in astuple(header) if i is not None]
        columns = _header(wanted) or header
        records = (row for batch in table.iter_batches(columns=wanted) for row in batch.to_pylist())
        for number, record in enumerate(records, start=1):
            cells = [str(record[title] or "").strip() for title in wanted]
            if any(cells):
                yield _row(cells, columns, model, Location(file, number))
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"{file}: not a readable Parquet file: {error}") from None


def _records(text: str, separator: str, file: str) -> Iterator[_Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_LENGTH))
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if separator == "|" else csv.QUOTE_MINIMAL,
    )
    at = Location(file, 1)
    try:
        for cells in reader:
            yield at, [cell.strip().strip("\"'`") for cell in cells]
            at = Location(file, reader.line_num + 1)
    except csv.Error:
        limit = f"the limit of {MAX_ROW_LENGTH:,} characters"
        raise InputError(f"the row is longer than {limit}, or a quote is left open", at) from None


def _rows(records: Iterable[_Record], model: str) -> Iterator[Row]:
    header = None
    width = 0  # of the last row of data
    stray = None  # a line shaped like a row that holds no call: a footer, unless rows follow
    for at, cells in records:
        filled = [cell for cell in cells if cell.strip("-: ")]
        if not filled or filled[0].startswith("#"):
            continue
        if any(_OPERATOR.match(cell) or _ARGUMENTS.match(cell) or "T([" in cell for cell in filled):
            if stray:
                raise InputError("malformed row: it has neither operator nor arguments", stray)
            yield _row(cells, header or _by_look(cells), model, at)
            width = len(cells)
        elif titles := _header(cells):
            header, stray = titles, None
        elif len(cells) == width and len(filled) > 1:
            stray = stray or at


def _header(cells: Sequence[str]) -> _Columns | None:
    titles = [" ".join(cell.lower().replace("_", " ").split()) for cell in cells]
    operator, arguments, *others = (
        next((titles.index(title) for title in known if title in titles), None)
        for known in (_OPERATOR_TITLES, _ARGUMENTS_TITLES, _MODEL_TITLES, _COUNT_TITLES)
    )
    return None if operator is None or arguments is None else _Columns(operator, arguments, *others)


def _by_look(cells: Sequence[str]) -> _Columns:
    def first(*looks: re.Pattern[str]) -> int | None:
        return next((i for look in looks for i, cell in enumerate(cells) if look.match(cell)), None)

    operator, arguments = first(_OPERATOR, _OTHER_OPERATOR), first(_ARGUMENTS)
    others = [
        i
        for i, cell in enumerate(cells)
        if i not in (operator, arguments) and any(map(str.isalpha, cell))
    ]
    return _Columns(operator, arguments, others[0] if len(others) == 1 else None)


def _row(cells: Sequence[str], columns: _Columns, default_model: str, at: Location) -> Row:
    operator, arguments, model, count = (
        cells[i] if i is not None and i < len(cells) else ""
        for i in (columns.operator, columns.arguments, columns.model, columns.count)
    )
    if not operator:
        raise InputError("malformed row: it has no operator such as aten.add.Tensor", at)
    if not arguments:
        raise InputError("malformed row: it has no arguments such as ((T([2], f32),), {})", at)
    if not arguments.endswith("})") and any(cell.endswith("})") for cell in cells):
        raise InputError("malformed row: its arguments span several cells; put them in quotes", at)
    return parse_row(operator, arguments, model or default_model, at, count)
