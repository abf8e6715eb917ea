"""A table as its source laid it out, which can say where a bad cell is."""

import math
import reprlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers
from xgkit.errors import InputError
from xgkit.reading.parsing.cells import (
    Cells,
    Labels,
    Mask,
    labels_of,
    plain_numbers,
    to_flag,
    to_number,
    to_text,
)
from xgkit.reading.parsing.headers import header_key
from xgkit.reading.parsing.hints import Hints


class NoTableError(InputError):
    """A file holds neither shots nor matches. Among the files of a folder, it is skipped."""


@dataclass(eq=False)
class Sheet:
    """Columns under their source's own headers.

    Attributes
    ----------
    name
        The file, for messages.
    rows
        Each remaining row's position in the source.
    row_name
        Gives the name, such as a line number, by which the user knows a position.
    index
        The index of a frame. None for a file.
    provider
        The publisher whose layout this is. None for a user's own table.
    dayfirst
        Set where the source settles the order of day and month.
    damage
        What is wrong with the text. It matters only if the sheet proves to hold data.
    fields
        The header of each of our columns that has been recognised.
    mapped
        The fields that the user named.
    """

    name: str
    columns: dict[Hashable, Cells]
    rows: Integers
    row_name: Callable[[int], object]
    index: "pd.Index[Any] | None" = None
    hints: Hints = field(default_factory=Hints)
    provider: str | None = None
    dayfirst: bool | None = None
    damage: str | None = None
    fields: dict[str, Hashable] = field(default_factory=dict)
    mapped: set[str] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    @cached_property
    def headers(self) -> dict[str, Hashable]:
        """The source's headers by their `header_key`. The first of equals wins."""
        return {header_key(header): header for header in reversed(self.columns)}

    @property
    def layout(self) -> Hashable:
        """What sheets from one source have in common."""
        return self.provider or tuple(sorted(self.headers))

    @property
    def is_own_frame(self) -> bool:
        """Whether the user built this table in code, and so can correct any value in it."""
        return self.index is not None and self.provider is None

    def cells(self, name: str) -> Cells:
        """Return a field as it arrived."""
        return self.columns[self.fields[name]]

    def put(self, name: str, cells: Cells) -> None:
        """Replace a field's cells, or add the field."""
        self.columns[self.fields.setdefault(name, (name,))] = cells

    def drop(self, keys: Iterable[str]) -> None:
        """Forget the columns with these header keys, unless they are fields."""
        for header in {self.headers.get(key) for key in keys} - set(self.fields.values()):
            self.columns.pop(header, None)

    def keep(self, wanted: Mask) -> None:
        """Keep only some rows."""
        if not wanted.all():
            rows = np.flatnonzero(wanted)
            self.columns = {header: cells[rows] for header, cells in self.columns.items()}
            self.rows = self.rows[rows]

    def labels(self, name: str, convert: Callable[[Any], Any] = to_text, rule: str = "") -> Labels:
        """Return a field, all missing if absent. `convert` raises ValueError to break `rule`."""
        if name not in self:
            return Labels(np.full(len(self), -1), [])

        written = labels_of(self.cells(name))
        with suppress(ValueError, OverflowError):
            return written.map(convert)

        def attempt(value: Any) -> Any:
            try:
                return convert(value)
            except (ValueError, OverflowError):
                return _REFUSED

        labels = written.map(attempt)
        self.refuse(labels.where(lambda value: value is _REFUSED), name, f"must be {rule}")
        return labels.map(lambda value: None if value is _REFUSED else value)  # in dropped rows

    def numbers(
        self,
        name: str,
        low: float = -math.inf,
        high: float = math.inf,
        *,
        whole: bool = False,
        convert: Callable[[Any], float | None] = to_number,
    ) -> Floats:
        """Return a field as finite numbers from `low` to `high`, with NaN where missing."""
        rule = "a whole number" if whole else "a number"
        if high < math.inf:
            rule += f" from {low:g} to {high:g}"
        numbers = plain_numbers(self.cells(name)) if name in self else None
        if numbers is None:
            numbers = self.labels(name, convert, rule).array(float, np.nan)
        self.refuse(outside(numbers, low, high, whole=whole), name, f"must be {rule}")
        return numbers

    def flags(self, name: str) -> Floats:
        """Return a field of yes and no as 1 and 0, with NaN where missing."""
        return self.labels(name, to_flag, "true or false, or 1 or 0").array(float, np.nan)

    def place(self, row: int) -> str:
        """Name a row, with its file."""
        return f"{self.name}, row {self.row_name(int(self.rows[row]))}"

    def quote(self, name: str, row: int) -> str:
        """Show a cell as it arrived."""
        cells = labels_of(self.cells(name))
        cell = cells.values[cells.codes[row]] if cells.codes[row] >= 0 else ""
        return _SHORT.repr(cell) if str(cell).strip() else "missing"

    def refuse(self, faulty: Mask, name: str, rule: str) -> None:
        """Raise for the first faulty row, if any, quoting its cell of the field `name`."""
        if not faulty.any():
            return
        row, others = int(faulty.argmax()), int(faulty.sum()) - 1
        header = self.fields[name]
        column = name if header in (name, (name,)) else f"{name} (column {header!r})"
        more = f" ({others:,} more {'row is' if others == 1 else 'rows are'} like it)" * bool(
            others
        )
        raise InputError(
            f"{self.place(row)}: {column} is {self.quote(name, row)}, but {rule}{more}"
        )

    def lack(self, name: str, problem: str = "", kind: type[InputError] = InputError) -> NoReturn:
        """Raise because the field `name` is absent."""
        headers = [
            str(header)[:60]
            for header in self.columns
            if header != "" and not isinstance(header, tuple)
        ]
        raise kind(
            f"{self.name} {problem or f'has no {name} column'}. Its columns are "
            f"{listed(headers, 30)}. If it is there under another name, say so: "
            f'columns={{"{name}": "its name"}}'
        )


def outside(numbers: Floats, low: float, high: float, *, whole: bool = False) -> Mask:
    """Return which numbers are infinite, out of range or wrongly fractional. NaN is none."""
    faulty: Mask = (numbers < low) | (numbers > high) | np.isinf(numbers)
    return faulty | (np.floor(numbers) < numbers) if whole else faulty


def listed(items: Sequence[object], most: int = 5) -> str:
    """Join the first few items for a message."""
    shown = ", ".join(text if text.isprintable() else repr(text) for text in map(str, items[:most]))
    return shown + (f" and {len(items) - most:,} more" if len(items) > most else "")


def by_header(headers: Iterable[Hashable], columns: Iterable[Cells]) -> dict[Hashable, Cells]:
    """Key columns by header. As in pandas, a second ``xG`` becomes ``xG.1``."""
    named: dict[Hashable, Cells] = {}
    repeats: dict[Hashable, int] = {}
    for header, cells in zip(headers, columns, strict=True):
        unique = header
        while unique in named:
            repeats[header] = repeats.get(header, 0) + 1
            unique = f"{header}.{repeats[header]}"
        named[unique] = cells
    return named


_REFUSED = object()
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60
