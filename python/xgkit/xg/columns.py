"""Single columns of a table of shots, which needs no match or team and keeps all its rows."""

import os
from collections.abc import Collection, Hashable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_list_like, is_numeric_dtype

from xgkit._arguments import Floats
from xgkit.errors import InputError
from xgkit.reading.frames import Source, as_shots
from xgkit.reading.parsing.cells import Cells, labels_of, to_name, to_number, to_text
from xgkit.reading.parsing.containers import frame_sheet
from xgkit.reading.parsing.headers import SPELLINGS, header_key
from xgkit.reading.parsing.parsed_table import Sheet, listed
from xgkit.reading.readers import read_saved_shots
from xgkit.reading.tidying.layout import recognise
from xgkit.reading.tidying.shot_rows import read_attempts
from xgkit.reading.tidying.vocabulary import GOAL, OWN_GOAL, is_result, to_result
from xgkit.tables.schema import SHOT_DETAILS
from xgkit.xg.vocabulary import kind_of
from xgkit.xg.words import native_cells, words_of

_USED_HEADERS = {
    key
    for name in (*SHOT_DETAILS, "is_goal", "result", "own_goal")
    for key in SPELLINGS["shots"][name]
}


class Kinds(NamedTuple):
    """A column of categories: row ``i`` holds ``names[codes[i]]``, and None is a blank."""

    codes: NDArray[np.uint16]
    names: list[str | None]

    def among(self, *wanted: str | None) -> NDArray[np.bool_]:
        """Return which rows hold one of the `wanted` kinds."""
        names = set(wanted)
        codes = np.array([code for code, name in enumerate(self.names) if name in names], np.uint16)
        return np.isin(self.codes, codes, kind="sort")  # which, for a few codes, just compares

    def rows(self, chosen: NDArray[Any]) -> "Kinds":
        """Return the chosen rows."""
        return Kinds(self.codes[chosen], self.names)


class Columns:
    """A user's shots, by our names for their columns or, for those in `extra`, by the user's."""

    def __init__(self, shots: Source, extra: Collection[str] = ()) -> None:
        sheet, self._row_count = _as_sheet(shots, extra)
        self.sheet = sheet
        recognise(sheet, {}, "shots")
        for name in ("x", "y"):
            if name not in sheet:
                self._lack(name)
        for name in extra:
            if name in sheet.columns:
                sheet.fields[name] = name
            elif header_key(name) in sheet.headers:
                sheet.fields[name] = sheet.headers[header_key(name)]
            elif name not in sheet:
                self._lack(name)

    def _lack(self, name: str) -> None:
        raise InputError(
            f"the shots have no {name} column, which the model needs; add or rename one. They "
            f"have {listed([*self.sheet.columns], 30) or 'none that it can use'}"
        )

    def kinds(self, name: str) -> Kinds:
        """Return a column as categories."""
        words = words_of(self.sheet.cells(name))
        if len(words.values) >= np.iinfo(np.uint16).max - 1:
            raise InputError(f"{name} has {len(words.values):,} different values; group them")
        names = [*(kind_of(name, to_name(value)) for value in words.values), None]
        codes = words.codes.astype(np.uint16, copy=False)
        if words.codes.dtype.kind == "i":  # a missing cell's -1 wraps round to the largest code
            codes = np.minimum(codes, np.uint16(len(words.values)))
        return Kinds(codes, names)

    def is_numeric(self, name: str) -> bool:
        """Return whether a column holds numbers, or true and false."""
        cells = self.sheet.cells(name)
        return not isinstance(cells, pd.Categorical) and all(
            isinstance(value, Real | np.bool_) or to_text(value) is None
            for value in labels_of(cells).values
        )

    def numbers(self, name: str) -> Floats:
        """Return a column as finite numbers, with NaN for a blank."""
        return self.sheet.numbers(name, convert=_to_number)

    def coordinates(self, name: str) -> Floats:
        """Return a column as `numbers` does, but perhaps uncopied and with infinities."""
        cells: Any = self.sheet.cells(name)
        if str(getattr(cells, "dtype", None)) == "float64":
            return np.require(np.asarray(cells), None, ["C", "A"])
        return self.numbers(name)

    def goals(self) -> NDArray[np.bool_]:
        """Return which shots were scored."""
        results, _ = read_attempts(self.sheet)
        stated = "is_goal" if "is_goal" in self.sheet else "result"
        if stated not in self.sheet:
            self._lack("is_goal")
        self.sheet.refuse(np.isnan(results), stated, "must say whether the shot was scored")
        return np.asarray(results == GOAL)

    def own_goals(self) -> NDArray[np.bool_]:
        """Return which rows are own goals, which a provider's own table lists among its shots."""
        found = np.zeros(len(self.sheet), bool)
        if "own_goal" in self.sheet:
            found |= self.sheet.flags("own_goal") == 1
        for name in ("result", "is_goal"):
            cells: Any = self.sheet.cells(name) if name in self.sheet else None
            if cells is not None and not is_numeric_dtype(cells):
                results = words_of(cells)
                found |= results.where(lambda cell: is_result(cell) and to_result(cell) == OWN_GOAL)
        return found

    def restore(self, values: Floats) -> Floats:
        """Return a value for each row of the table: NaN for one that is empty or not a shot."""
        if len(values) == self._row_count:
            return values
        every_row = np.full(self._row_count, np.nan)
        every_row[self.sheet.rows] = values
        return every_row


def _to_number(cell: Any) -> float | None:
    return float(cell) if isinstance(cell, bool | np.bool_) else to_number(cell)


def _as_sheet(shots: Source, extra: Collection[str]) -> tuple[Sheet, int]:
    """Return the columns of any source, and its number of rows."""
    if isinstance(shots, pd.DataFrame):
        return frame_sheet(shots), len(shots)
    columns: dict[Hashable, Cells]
    if isinstance(shots, Mapping):
        count = max((len(each) for each in shots.values() if is_list_like(each)), default=1)
        columns = {name: _spread(name, values, count) for name, values in shots.items()}
    elif isinstance(frame := nw.from_native(shots, pass_through=True), nw.DataFrame | nw.LazyFrame):
        frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
        wanted, count = _USED_HEADERS | set(map(header_key, extra)), len(frame)
        used = (name for name in frame.columns if header_key(name) in wanted)
        columns = {name: native_cells(frame[name]) for name in used}
    else:
        is_file = isinstance(shots, str | os.PathLike) and Path(shots).is_file()
        is_table = is_file and Path(shots).suffix.lower() != ".json"
        return _as_sheet(read_saved_shots(shots).shots if is_table else as_shots(shots), extra)
    return Sheet("the table", columns, np.arange(count), int), count


def _spread(name: str, values: Any, count: int) -> Cells:
    """Return a dict's entry as a column, repeating a single value."""
    if not is_list_like(values):
        return np.full(count, values, float if isinstance(values, float) else object)
    if len(values) != count or getattr(values, "ndim", 1) != 1:
        raise InputError(f"{name} must be one value, or a flat list of {count:,} like the longest")
    return values if type(values) is np.ndarray else pd.Series(values).array
