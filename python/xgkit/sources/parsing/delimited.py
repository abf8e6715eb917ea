"""CSV, TSV and their relatives."""

import csv
import re
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from xgkit._core import TextTable
from xgkit.errors import InputError, warn
from xgkit.sources.parsing.cells import TextColumn, to_name
from xgkit.sources.parsing.headers import count_known
from xgkit.sources.parsing.sheet import NoTableError, Sheet, by_header

#: Rows searched for the header, below a title and notes.
HEADER_SEARCH = 50
_HEADER_BYTES = 100_000
_SURELY_A_HEADER = 6
_DELIMITERS = ",;\t|"


def find_header(rows: Iterable[Sequence[object]], mapped: Collection[str]) -> int:
    """Return which candidate row has the most known names or, failing that, the most cells."""
    best, place = (0, 0), 0
    for candidate, row in enumerate(rows):
        known = count_known(row, mapped)
        if known >= _SURELY_A_HEADER:
            return candidate
        merit = (known, 0) if known > 1 else (0, sum(cell != "" for cell in row))
        if merit > best:
            best, place = merit, candidate
    return place


def delimited_sheet(text: bytes, name: str, mapped: Collection[str]) -> Sheet:
    """Split UTF-8 text. The user's `mapped` headers help to find the header row."""
    lines = text[:_HEADER_BYTES].splitlines(keepends=True)[:HEADER_SEARCH]
    splits = (
        next(csv.reader([line.decode(errors="replace")], delimiter=delimiter))
        for line in lines
        for delimiter in _DELIMITERS
    )
    title_lines, choice = divmod(find_header(splits, mapped), len(_DELIMITERS))
    body, delimiter = text[sum(map(len, lines[:title_lines])) :], _DELIMITERS[choice].encode()
    if delimiter + b' "' in body[:_HEADER_BYTES]:
        # A quote only counts at the very start of a cell.
        body = re.sub(rb'("(?:[^"]|"")*+")|(?<=[%b]) +(?=")' % delimiter, rb"\1", body)
    table = TextTable(body, ord(delimiter))

    def line(row: int) -> int:
        return title_lines + len(body[: table.row_end(row)].splitlines())

    headers = [to_name(header) or "" for header in table.header]
    if len(headers) * len(table) > 100 * len(body):
        raise NoTableError(f"{name} is not a table: its rows are far shorter than its header")
    columns = (TextColumn(table, place, slice(None)) for place in range(len(headers)))
    sheet = Sheet(name, by_header(headers, columns), np.arange(len(table)), line)
    if count_known(headers, mapped) > 1:
        _check_shape(sheet, table, body)
    return sheet


def _check_shape(sheet: Sheet, table: TextTable, body: bytes) -> None:
    """Refuse text that was cut off, or whose cells have slipped out of their columns."""
    if table.first_long_row is not None:
        problem = f"{sheet.place(table.first_long_row)} has more cells than the header"
        if not {"div", "fthg"} <= sheet.headers.keys():
            raise InputError(f"{problem}; put quotes round any cell that holds the separator")
        warn(f"{problem}; the extra cells were ignored")  # old football-data files have strays
    if table.last_width is None:
        return
    last = len(table) - 1
    start = table.row_end(last - 1) if last else 0
    last_row = body[start : table.row_end(last)]
    if last_row.count(b'"') % 2 and len(last_row.strip().splitlines()) > 1 + (last == 0):
        after = sheet.place(last - 1) if last else f"{sheet.name}, the header"
        raise InputError(f"{after}: the next row opens a quote and never closes it")
    named = len("".join("x" if header.strip() else " " for header in table.header).rstrip())
    if table.last_width < named and not last_row.endswith((b"\n", b"\r")):
        raise InputError(
            f"{sheet.place(last)} stops after {table.last_width} of {named} cells, so the file "
            "looks cut off; save or download it again"
        )
