"""A column of repeated values, such as teams, held as codes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from xgkit import _core
from xgkit._arguments import Integers, Mask
from xgkit.tables.arrow_strings import (
    arrow_strings,
    as_arrow_strings,
    as_native,
    holds_arrow_strings,
)
from xgkit.tables.memory import MANY_ROWS

#: The type in which pandas keeps plain strings: objects in pandas 2, and ``str`` from pandas 3.
TEXT: Any = pd.Series([""]).dtype
TEXT_IS_ARROW = getattr(TEXT, "storage", None) == "pyarrow"


def text_type(rows: int) -> Any:
    """Return the type of a column of names. In a very long one, the rows share each name.

    Arrow would give each row its own copy, which takes two or three times the memory.
    """
    if TEXT_IS_ARROW and rows >= MANY_ROWS and pd.get_option("mode.string_storage") == "auto":
        return pd.StringDtype("python", np.nan)
    return TEXT


@dataclass(frozen=True, eq=False)
class Labels:
    """A column as its distinct `values`, and each row's place among them: -1 where missing.

    Work on a value is then done once, however many rows hold it.
    """

    codes: Integers
    values: Sequence[Any]

    @classmethod
    def of(cls, column: Any, rows: Integers | None = None) -> Self:
        """Find the distinct values of a NumPy or pandas array, or of some of its `rows`."""
        if holds_arrow_strings(column):
            return cls(*_core.string_labels(arrow_strings(column), rows))
        if isinstance(column, pd.arrays.NumpyExtensionArray):
            column = np.asarray(column)
        if rows is not None:
            column = column[rows]
        if isinstance(column, np.ndarray) and column.dtype.kind == "i":
            codes, first = group_rows([column])
            return cls(codes, column[first].tolist())
        if not (isinstance(column, np.ndarray) and column.dtype.kind == "O"):
            return cls._factorized(column)
        # pandas is slow at strings, so it is left only to judge gaps and other values.
        groups, first = _core.group_objects(np.require(column, None, ["C", "A"]))
        distinct = cls._factorized(column[first])
        return (
            cls(groups, distinct.values) if len(distinct.values) == len(first) else distinct[groups]
        )

    @classmethod
    def _factorized(cls, column: Any) -> Self:
        try:
            codes, distinct = pd.factorize(column)
        except (TypeError, NotImplementedError):  # cells that hold lists or other objects
            cells = objects([str(cell) for cell in column])
            cells[np.asarray(pd.isna(column))] = None
            return cls.of(cells)
        return cls(codes, distinct.tolist())

    @classmethod
    def missing(cls, rows: int) -> Self:
        """Return a column with no values."""
        return cls(np.full(rows, -1), [])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Integers | Mask) -> Self:
        return type(self)(self.codes[rows], self.values)

    def map(self, convert: Callable[[Any], Any]) -> "Labels":
        """Convert each value. One that becomes None is missing, and equal results merge."""
        converted = list(map(convert, self.values))
        distinct = dict.fromkeys(converted)
        distinct.pop(None, None)
        if len(distinct) == len(converted):
            return Labels(self.codes, converted)
        return Labels(Labels(self.codes, converted).codes_among(distinct), list(distinct))

    def filled(self, value: Any, rows: Mask | bool = True) -> "Labels":
        """Put `value` in those of `rows` that are missing."""
        blank = self.codes < 0 if rows is True else (self.codes < 0) & rows
        if not np.count_nonzero(blank):
            return self
        values = self.values if value in self.values else [*self.values, value]
        return Labels(np.where(blank, values.index(value), self.codes), values)

    def present(self) -> list[Any]:
        """Return the values that some row holds."""
        counts = np.bincount(self.codes + 1)[1:]
        return [self.values[code] for code in np.flatnonzero(counts).tolist()]

    def compact(self) -> "Labels":
        """Return the column without the values that no row holds."""
        present, places = renumber(np.append(self.codes + 1, 0))
        return Labels(places[:-1] - 1, [self.values[code - 1] for code in present[1:].tolist()])

    def codes_among(self, values: Iterable[Any]) -> Integers:
        """Return each row's place among other `values`, or -1."""
        return self.codes_in(dict(zip(values, count())))

    def codes_in(self, places: Mapping[Any, int]) -> Integers:
        """Return the place that `places` gives each row's value, or -1."""
        return np.array([*map(places.get, self.values, repeat(-1)), -1]).take(self.codes)

    def array(self, dtype: DTypeLike = object, missing: Any = None) -> NDArray[Any]:
        """Return each row's value."""
        return np.array([*self.values, missing], dtype).take(self.codes)

    def where(self, test: Callable[[Any], object]) -> Mask:
        """Return which rows hold a value that passes `test`."""
        return np.array([*(bool(test(value)) for value in self.values), False]).take(self.codes)

    def text(self) -> Any:
        """Return the column as plain pandas strings."""
        dtype = text_type(len(self))
        if getattr(dtype, "storage", None) == "pyarrow":
            return as_arrow_strings(self.values, self.codes, dtype)
        return pd.array(objects(self.values), dtype=dtype).take(self.codes, allow_fill=True)


def number_together(columns: Sequence[Labels]) -> tuple[list[Integers], list[Any]]:
    """Return each column as places among the sorted values of them all, and those values."""
    values = sorted({value for column in columns for value in column.values})
    places = dict(zip(values, count()))
    return [column.codes_in(places) for column in columns], values


def renumber(codes: Integers) -> tuple[Integers, Integers]:
    """Return the codes that occur, in order, and each of `codes` as a place among them."""
    present = np.bincount(codes.ravel()) > 0
    return np.flatnonzero(present), (np.cumsum(present, dtype=np.int64) - 1)[codes]


def objects(values: Sequence[Any]) -> NDArray[np.object_]:
    """Return a flat array of `values`, even if they are lists."""
    return np.fromiter(values, object, len(values))


def group_rows(keys: Iterable[NDArray[Any]]) -> tuple[Integers, Integers]:
    """Return each row's group of equal `keys`, and each group's first row.

    Groups are numbered in order of appearance. Floats and dates are compared by their bits, so
    that NaN equals NaN.
    """
    return _core.group_rows([as_native(key.view(f"i{key.itemsize}")) for key in keys])


def run_starts(columns: Iterable[Any], rows: int) -> Integers:
    """Return the first row, and each row that differs from the one above in any of `columns`."""
    differs = np.zeros(rows, np.bool_)
    differs[:1] = True
    for column in columns:
        differs[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(differs)


def lowest_linked(one: Integers, other: Integers, size: int) -> Integers:
    """Give each number below `size` the lowest that some chain of pairs joins it to."""
    lowest = np.arange(size)
    while (lowest[one] != lowest[other]).any():
        ends = lowest[one], lowest[other]
        np.minimum.at(lowest, np.maximum(*ends), np.minimum(*ends))
        while (lowest != lowest[lowest]).any():
            lowest = lowest[lowest]
    return lowest
