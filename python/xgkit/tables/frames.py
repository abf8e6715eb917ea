"""Turn checked columns into the pandas tables that users hold."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from importlib import import_module
from itertools import accumulate, chain, count, pairwise
from operator import call
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers, Mask
from xgkit.tables.labels import Labels
from xgkit.tables.lazy import Lazy, LazyColumns
from xgkit.tables.memory import release_freed_memory

_from_blocks: Callable[..., pd.DataFrame] | None
try:  # from pandas 3. It takes a third of the constructor's time, which matters in a short table.
    _from_blocks = import_module("pandas.api.internals").create_dataframe_from_blocks
except ImportError:
    _from_blocks = None

_PLAIN_TYPES = frozenset(map(np.dtype, ("f8", "i8", "bool", "M8[us]")))
#: Up to this length, copying columns into one block takes less time than a block for each.
_MOST_ROWS_STACKED = 2_000
_Name = TypeVar("_Name")
#: Columns that keep the type they were given in, if that is float64 or a date in any unit.
_FREELY_TYPED = ("date", "home_goals", "away_goals", "minute")


@dataclass(frozen=True, eq=False)
class FrameStyle:
    """How a table looks as a frame, so that a user's frame comes back as it was given.

    Attributes
    ----------
    index
        The index of the frame that was given. None numbers the rows from 0.
    attrs
        The frame's `attrs`. ``"sources"`` names the providers of the data.
    dtypes
        The columns of a frame that already had all of ours, in its order, with their types.
    """

    index: "pd.Index[Any] | None" = None
    attrs: Mapping[Hashable, Any] = field(default_factory=dict)
    dtypes: Mapping[Any, Any] = field(default_factory=dict)

    @property
    def sources(self) -> tuple[str, ...]:
        """The providers of the data."""
        return tuple(self.attrs.get("sources", ()))

    def index_of(self, rows: Integers) -> "pd.Index[Any]":
        """Return the index of a frame of these rows."""
        if self.index is None:
            return pd.RangeIndex(len(rows))
        whole = len(rows) == len(self.index) and (np.diff(rows) > 0).all()
        return self.index if whole else self.index.take(rows)

    def row_label(self, rows: Integers, row: int) -> object:
        """Return the label of one of `rows`, or without an index its position as given."""
        return int(rows[row]) if self.index is None else self.index[rows[row]]

    def frame(self, columns: dict[Any, Any], rows: Integers) -> pd.DataFrame:
        """Return a copy of `columns`, any of which may be `Lazy`, as a frame.

        They are taken out of the dict one by one, so that those made for this call can be freed.
        """
        order = [name for name in self.dtypes if name in columns]
        # A wide frame is consolidated, or pandas would warn of fragmentation when it is added to.
        wide, arrays = len(columns) > 40, {}
        for name in dict.fromkeys([*order, *columns]):
            column = columns.pop(name)
            release_freed_memory(len(rows))
            column = column() if isinstance(column, Lazy) else column
            given = self.dtypes.get(name) if name in _FREELY_TYPED else None
            if isinstance(column, Labels):
                arrays[name] = column.text()
            elif isinstance(given, np.dtype) and (given.kind == "M" or given == np.float64):
                arrays[name] = column.astype(given)
            else:
                arrays[name] = column if wide else column.copy()
        index = self.index_of(rows)
        frame = pd.DataFrame(arrays, index, copy=True) if wide else assembled(arrays, index)
        frame.attrs = dict(self.attrs)
        return frame


def assembled(arrays: dict[Any, Any], index: "pd.Index[Any]") -> pd.DataFrame:
    """Return a frame of some arrays, which it may keep."""
    if _from_blocks is None or not all(map(_needs_no_inspection, arrays.items())):
        return pd.DataFrame(arrays, index, copy=False)
    columns, alike = list(arrays.values()), defaultdict[object, list[int]](list)
    is_short = len(index) <= _MOST_ROWS_STACKED
    for place, array in enumerate(columns):
        alike[array.dtype if is_short and isinstance(array, np.ndarray) else place].append(place)
    blocks = [(_block([columns[at] for at in each]), np.array(each)) for each in alike.values()]
    return _from_blocks(blocks, index.view(), _headers(tuple(arrays)).view())


def _block(columns: Sequence[Any]) -> Any:
    if len(columns) > 1:
        return np.array(columns)
    return columns[0][None] if isinstance(columns[0], np.ndarray) else columns[0]


def _needs_no_inspection(column: tuple[Any, Any]) -> bool:
    """Return whether pandas would take a column's name and array as they are."""
    name, array = column
    if isinstance(array, np.ndarray):
        return type(name) is str and array.dtype in _PLAIN_TYPES
    return type(name) is str and isinstance(array.dtype, pd.StringDtype | pd.Int64Dtype)


@lru_cache(maxsize=64)
def _headers(names: tuple[str, ...]) -> "pd.Index[str]":
    return pd.Index(list(names))


def to_pandas_array(column: Any) -> Any:
    """Return a column as pandas takes it."""
    return column.text() if isinstance(column, Labels) else column


def whole_if_complete(numbers: Floats) -> Any:
    """Return integers if no number is missing or fractional."""
    if numbers.dtype.kind == "f" and np.count_nonzero(np.floor(numbers) != numbers):
        return numbers
    return numbers.astype(np.int64, copy=False)


def flag_array(flags: Floats) -> Any:
    """Return booleans, of the nullable type if any is missing."""
    missing = np.isnan(flags)
    return pd.arrays.BooleanArray(flags == 1, missing) if missing.any() else flags == 1


def blanked(column: Any, rows: Mask) -> Any:
    """Return a column of any type with `rows` missing."""
    if isinstance(column, np.ndarray | pd.arrays.NumpyExtensionArray) and column.dtype.kind in "fi":
        return np.where(rows, np.nan, np.asarray(column))
    return pd.Series(to_pandas_array(column))[~rows].reindex(range(len(rows))).array


def stack_columns(
    tables: Sequence[Mapping[_Name, Any]], lengths: Sequence[int]
) -> Mapping[_Name, Any]:
    """Put tables one below another. A column that one lacks is missing in its rows."""
    if len(tables) == 1:
        return tables[0]

    def stack(name: _Name) -> Lazy[Any]:
        # A finished column is taken out of its table, so that stacking it lets its memory go.
        holders = [{name: t.get(name)} if isinstance(t, dict) else t for t in tables]
        return Lazy(partial(_stacked, holders, name, lengths))

    return LazyColumns(lambda: {name: stack(name) for name in dict.fromkeys(chain(*tables))}, call)


def _stacked(tables: Sequence[Mapping[_Name, Any]], name: _Name, lengths: Sequence[int]) -> Any:
    release_freed_memory(sum(lengths))
    columns = [table.get(name) for table in tables]
    present = [column for column in columns if column is not None]
    sized = list(zip(columns, lengths, strict=True))
    if all(isinstance(column, Labels) for column in present):
        places = defaultdict[Any, int](count().__next__)
        codes = np.empty(sum(lengths), np.int64)
        for each, (start, end) in zip(columns, pairwise([0, *accumulate(lengths)]), strict=True):
            if each is None:
                codes[start:end] = -1
            else:
                renumbered = np.fromiter(
                    chain(map(places.__getitem__, each.values), [-1]), np.int64
                )
                renumbered.take(each.codes, out=codes[start:end], mode="wrap")
        return Labels(codes, list(places))
    if all(isinstance(column, np.ndarray) for column in present):
        kinds = {column.dtype.kind for column in present}
        if kinds <= {"i", "f"} or (len(kinds) == 1 and len(present) == len(columns)):
            return np.concatenate([np.full(n, np.nan) if c is None else c for c, n in sized])
    frames = [
        pd.DataFrame({} if column is None else {0: to_pandas_array(column)}, range(length))
        for column, length in sized
    ]
    return pd.concat(frames, ignore_index=True)[0].array
