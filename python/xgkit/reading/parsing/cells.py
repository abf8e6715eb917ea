"""Columns as they arrive, and what a single cell can mean."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray
from pandas.api.extensions import ExtensionArray

from xgkit._arguments import Floats, Integers
from xgkit._core import TextTable
from xgkit.competitions.leagues import plain

Mask: TypeAlias = NDArray[np.bool_]
Objects: TypeAlias = NDArray[np.object_]

#: What pandas keeps plain strings in: objects in pandas 2, and ``str`` from pandas 3.
TEXT: Any = pd.Series([""]).dtype

_BLANKS = {"", "-", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "null", "NULL"}
_FLAGS = dict.fromkeys(("1", "true", "t", "yes", "y", "x", "wahr", "vrai", "verdadero"), 1.0)
_FLAGS |= dict.fromkeys(("0", "false", "f", "no", "n", "falsch", "faux", "falso"), 0.0)
_SPACES = re.compile("[ \xa0\u202f\u200b\ufeff]+")
_WHOLE = re.compile(r"(0|-?[1-9][0-9]{0,17})([.,]0+)?")
_GUARDED_FORMULAS = ("'=", "'+", "'-", "'@")


@dataclass(frozen=True)
class Labels:
    """A column as its distinct values, and each row's place among them: -1 where missing.

    Work done on a value is then done once, however many rows hold it.
    """

    codes: Integers
    values: Sequence[Any]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Integers | Mask) -> "Labels":
        return Labels(self.codes[rows], self.values)

    def map(self, convert: Callable[[Any], Any]) -> "Labels":
        """Convert each value. One that becomes None is missing, and equal results merge."""
        places: dict[Any, int] = {None: -1}
        recoded = [places.setdefault(convert(value), len(places) - 1) for value in self.values]
        values = list(places)[1:]
        if len(values) == len(self.values):
            return Labels(self.codes, values)
        return Labels(np.array([*recoded, -1])[self.codes], values)

    def array(self, dtype: DTypeLike = object, missing: Any = None) -> NDArray[Any]:
        """Return each row's value."""
        return np.array([*self.values, missing], dtype)[self.codes]

    def where(self, test: Callable[[Any], object]) -> Mask:
        """Return which rows hold a value that passes `test`."""
        return np.array([*(bool(test(value)) for value in self.values), False])[self.codes]

    def text(self) -> Any:
        """Return the column as plain pandas strings."""
        distinct = pd.array(objects([*self.values, np.nan]), dtype=TEXT)
        return distinct[self.codes]


@dataclass(frozen=True)
class TextColumn:
    """Some rows of a column of delimited text, not yet converted."""

    table: TextTable
    place: int
    rows: Integers | slice

    def __getitem__(self, rows: Integers) -> "TextColumn":
        return TextColumn(self.table, self.place, np.arange(len(self.table))[self.rows][rows])


Cells: TypeAlias = TextColumn | Labels | NDArray[Any] | ExtensionArray


def objects(values: Sequence[Any]) -> Objects:
    """Return a flat array of `values`, even if they are lists."""
    return np.fromiter(values, object, len(values))


def labels_of(cells: Cells) -> Labels:
    """Return the distinct values of any column."""
    if isinstance(cells, Labels):
        return cells
    if isinstance(cells, TextColumn):
        codes, texts = cells.table.labels(cells.place)
        return Labels(codes[cells.rows], texts)
    if isinstance(cells, pd.arrays.NumpyExtensionArray):
        cells = np.asarray(cells)
    try:
        codes, distinct = pd.factorize(cast(Any, cells))
    except (TypeError, NotImplementedError):  # cells that hold lists or objects
        return labels_of(objects([str(cell) for cell in cells]))
    return Labels(codes, distinct.tolist())


def plain_numbers(cells: Cells) -> Floats | None:
    """Return a column that holds nothing but numbers and gaps, or else None."""
    if isinstance(cells, TextColumn):
        numbers = cells.table.numbers(cells.place)
        return None if numbers is None else numbers[cells.rows]
    if isinstance(cells, Labels) or cells.dtype.kind not in "iufb":
        return None
    if isinstance(cells, np.ndarray):
        return cells.astype(np.float64)
    return cells.to_numpy(np.float64, copy=True, na_value=np.nan)


def to_name(cell: Any) -> str | None:
    """Return a cell as trimmed text, without the mark that keeps a spreadsheet from running it."""
    if not isinstance(cell, str):
        if isinstance(cell, float) and cell.is_integer():
            return str(int(cell))
        cell = cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
    text: str = cell.strip()
    if not text.isascii() or "  " in text:  # names that look the same must be the same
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
    text = to_text(cell)
    whole = text and _WHOLE.fullmatch(text)
    return int(whole[1]) if whole else text
