"""The types of raw columns, and conversions of a cell to text, a number, a flag or an id."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from xgkit._arguments import Dates, Floats, Integers
from xgkit._core import TextTable
from xgkit._text import plain
from xgkit.tables.labels import TEXT, Labels, run_starts

_BLANKS = {"", "-", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "null", "NULL"}
_FLAGS = dict.fromkeys(("1", "true", "t", "yes", "y", "x", "wahr", "vrai", "verdadero"), 1.0)
_FLAGS |= dict.fromkeys(("0", "false", "f", "no", "n", "falsch", "faux", "falso"), 0.0)
_SPACES = re.compile("[ \xa0\u202f\u200b\ufeff]+")
_WHOLE = re.compile(r"(0|-?[1-9][0-9]{0,17})([.,]0+)?")
_GUARDED_FORMULAS = ("'=", "'+", "'-", "'@")
#: From this length, comparing neighbouring strings is quicker than finding the distinct ones.
_LONG_COLUMN = 20_000


@dataclass(frozen=True)
class TextColumn:
    """Some rows of a column of delimited text, not yet converted."""

    table: TextTable
    place: int
    rows: Integers | slice

    def __getitem__(self, rows: Integers) -> "TextColumn":
        return TextColumn(self.table, self.place, np.arange(len(self.table))[self.rows][rows])

    @cached_property
    def labels(self) -> Labels:
        """The column's distinct texts."""
        codes, texts = self.table.labels(self.place)
        return Labels(codes[self.rows], texts)


Cells: TypeAlias = TextColumn | Labels | NDArray[Any] | ExtensionArray


def labels_of(cells: Cells) -> Labels:
    """Return the distinct values of any column."""
    if isinstance(cells, Labels):
        return cells
    return cells.labels if isinstance(cells, TextColumn) else Labels.of(cells)


def plain_numbers(cells: Cells) -> Floats | None:
    """Return a column that holds nothing but numbers and gaps, or else None.

    The result may be a view of the user's frame, and must not be changed.
    """
    if isinstance(cells, TextColumn):
        numbers = cells.table.numbers(cells.place)
        return None if numbers is None else numbers[cells.rows]
    if isinstance(cells, Labels) or cells.dtype.kind not in "iufb":
        return None
    if isinstance(cells, np.ndarray | pd.arrays.NumpyExtensionArray):
        numbers = np.asarray(np.asarray(cells), np.float64)
        return (
            numbers.view()
            if numbers.flags.c_contiguous and numbers.flags.aligned
            else numbers.copy()
        )
    return cells.to_numpy(np.float64, copy=True, na_value=np.nan)


def plain_dates(cells: Cells) -> Dates | None:
    """Return a column that has the type of dates, as local times without a zone, or else None.

    The result may be a view of the user's frame, and must not be changed.
    """
    if isinstance(cells, Labels | TextColumn) or cells.dtype.kind != "M":
        return None
    in_numpy = isinstance(cells.dtype, np.dtype)
    return np.asarray(cells if in_numpy else pd.DatetimeIndex(cells).tz_localize(None), "M8[us]")


def first_of_each_run(columns: Sequence[Cells], rows: int) -> tuple[Integers, list[Cells]]:
    """Return the first row of each run of rows that agree in all `columns`, and its cells."""
    prepared = list(map(_comparable, columns))
    starts = run_starts(map(_comparison_key, prepared), rows)
    return starts, [cells[starts] for cells in prepared]


def _comparable(cells: Cells) -> Cells:
    """Return a column as `Labels`, unless its rows can be compared more cheaply as they are."""
    if isinstance(cells, Labels | TextColumn):
        return labels_of(cells)
    if (dates := plain_dates(cells)) is not None:
        return dates
    if isinstance(cells, pd.arrays.NumpyExtensionArray):
        cells = np.asarray(cells)
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "ifb":
        return cells
    return cells if len(cells) >= _LONG_COLUMN and _is_text(cells) else labels_of(cells)


def _is_text(cells: NDArray[Any] | ExtensionArray) -> bool:
    if isinstance(cells, np.ndarray):
        return pd.api.types.infer_dtype(cells, skipna=False) == "string"
    return bool(cells.dtype == TEXT)


def _comparison_key(cells: Cells) -> Any:
    """Return what to compare. Floats and dates go by their bits, so that two gaps are equal."""
    if isinstance(cells, np.ndarray) and cells.dtype in (np.float64, "M8[us]"):
        return cells.view(np.int64)
    return cells.codes if isinstance(cells, Labels) else cells


def is_boolean(cells: Cells) -> bool:
    """Return whether a column has the type of true and false."""
    return not isinstance(cells, Labels | TextColumn) and cells.dtype.kind == "b"


def to_name(cell: Any) -> str | None:
    """Return a cell as trimmed text, without the apostrophe that escapes a formula."""
    if not isinstance(cell, str):
        if isinstance(cell, float) and cell.is_integer():
            return str(int(cell))
        cell = cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
    text: str = cell.strip()
    if not text.isascii() or "  " in text:  # make names that look identical equal
        text = _SPACES.sub(" ", unicodedata.normalize("NFC", text)).strip()
    return text[1:] if text.startswith(_GUARDED_FORMULAS) else text or None


def to_text(cell: Any) -> str | None:
    """Return a cell as `to_name` does, but read ``NA`` and its like as missing."""
    text = to_name(cell)
    return None if text in _BLANKS else text


def to_number(cell: Any) -> float | None:
    """Return the number in a cell, which may have a decimal comma."""
    if isinstance(cell, float):
        return None if math.isnan(cell) else cell
    text = to_text(cell)
    if text is None or text == "None":
        return None
    if "_" in text:
        raise ValueError(text)
    number = float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    return None if math.isnan(number) else number


def to_flag(cell: Any) -> float | None:
    """Return 1 for a cell that says yes, and 0 for one that says no."""
    text = to_text(cell)
    if text is None:
        return None
    if (flag := _FLAGS.get(re.sub(r"[.,]0+$", "", text).casefold())) is None:
        raise ValueError(text)
    return flag


def to_word(cell: Any) -> str | None:
    """Return a cell as `plain` text, for looking up in a vocabulary."""
    text = to_text(cell)
    return None if text is None else plain(re.sub(r"[.,]0+$", "", text))


def to_id(cell: Any) -> int | str | None:
    """Return an id as an integer if it is written as one, ``501.0`` included, or else as text."""
    if type(cell) is int and abs(cell) < 10**18:
        return cell
    if (
        isinstance(cell, str)
        and cell.isascii()
        and cell.isdecimal()
        and len(cell) < 19
        and cell[0] != "0"
    ):
        return int(cell)
    text = to_text(cell)
    whole = text and _WHOLE.fullmatch(text)
    return int(whole[1]) if whole else text
