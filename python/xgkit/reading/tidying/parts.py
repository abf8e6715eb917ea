"""The checked content of one sheet, and its way into a pandas table."""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from xgkit._arguments import Floats, Integers
from xgkit.reading.parsing.cells import (
    Cells,
    Labels,
    labels_of,
    plain_numbers,
    to_number,
    to_text,
)
from xgkit.reading.parsing.parsed_table import Sheet

#: Arrays, `Labels` of text, or a frame's own arrays.
Columns: TypeAlias = dict[Hashable, Any]

#: A shot's row of matches, and whether the away side took it. No header of a user's equals these.
MATCH, AWAY = ("match",), ("away",)
#: What chains are made from: an id that counts up through a match, and whether it is a rebound.
SERIAL, REBOUND = ("serial",), ("rebound",)

_UNNAMED = re.compile(r"(\.\d+)?|Unnamed: \d+")
_BOOLEANS = {"true": True, "false": False}


@dataclass(eq=False)
class Part:
    """One sheet's matches and, if it held shots, those too.

    Attributes
    ----------
    layout
        The provider, or else the headers. Parts with one layout are taken to spell teams alike.
    matches
        A row for each match. Numbers are floats, and an id is None where the sheet had none.
    shots
        A row for each shot.
    rows
        The position in the source of each shot or, if there are none, of each match.
    """

    name: str
    provider: str | None
    layout: Hashable
    matches: Columns
    rows: Integers
    shots: Columns = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.matches["match_id"])


def extra_columns(sheet: Sheet, reserved: Collection[str]) -> Columns:
    """Return the columns that are not ours. One named like a `reserved` column is renamed."""
    used, extras = set(sheet.fields.values()), {}
    for header, cells in sheet.columns.items():
        unnamed = isinstance(header, str) and _UNNAMED.fullmatch(header)
        if header not in used and not unnamed and not isinstance(header, tuple):
            name = f"{header}_original" if header in reserved else header
            extras[name] = cells.copy() if isinstance(cells, ExtensionArray) else _typed(cells)
    return extras


def _typed(cells: Cells) -> Any:
    """Give a file's column the type that its cells suggest."""
    if (numbers := plain_numbers(cells)) is None:
        text = labels_of(cells).map(to_text)
        if text.values and all(value.lower() in _BOOLEANS for value in text.values):
            return flag_array(text.map(lambda v: _BOOLEANS[v.lower()]).array(float, np.nan))
        with suppress(ValueError):
            numbers = text.map(to_number).array(float, np.nan)
        if numbers is None:
            return text
    if (np.abs(numbers) > 2**53).any():  # long ids would lose their last digits
        return labels_of(cells).map(to_text)
    return whole_if_complete(numbers)


def whole_if_complete(numbers: Floats) -> Any:
    """Return integers if no number is missing or fractional."""
    return numbers.astype(np.int64) if (np.floor(numbers) == numbers).all() else numbers


def flag_array(flags: Floats) -> Any:
    """Return booleans, of the nullable type if any is missing."""
    missing = np.isnan(flags)
    return pd.arrays.BooleanArray(flags == 1, missing) if missing.any() else flags == 1


def stack(tables: Sequence[Columns]) -> Columns:
    """Put tables one below another. A column that one lacks is missing in its rows."""
    if len(tables) == 1:
        return dict(tables[0])
    lengths = [len(next(iter(table.values()))) for table in tables]
    names = {name: None for table in tables for name in table}
    return {name: _stacked([table.get(name) for table in tables], lengths) for name in names}


def _stacked(pieces: list[Any], lengths: list[int]) -> Any:
    present = [piece for piece in pieces if piece is not None]
    sized = list(zip(pieces, lengths, strict=True))
    if all(isinstance(piece, Labels) for piece in present):
        places: dict[Any, int] = {}
        codes = []
        for piece, length in sized:
            piece = Labels(np.full(length, -1), []) if piece is None else piece
            recoded = [places.setdefault(value, len(places)) for value in piece.values]
            codes.append(np.array([*recoded, -1])[piece.codes])
        return Labels(np.concatenate(codes), list(places))
    if all(isinstance(piece, np.ndarray) for piece in present):
        kinds = {piece.dtype.kind for piece in present}
        if kinds <= {"i", "f"} or (len(kinds) == 1 and len(present) == len(pieces)):
            return np.concatenate([np.full(n, np.nan) if p is None else p for p, n in sized])
    frames = [pd.DataFrame({} if p is None else {0: finished(p)}, range(n)) for p, n in sized]
    return pd.concat(frames, ignore_index=True)[0].array


def group(keys: Iterable[Any]) -> tuple[Integers, Integers]:
    """Return each row's group of equal `keys`, and each group's first row, in order of that."""
    columns = [key.view(np.int64) for key in keys]  # by their bits, so that NaN equals NaN
    starts_run = np.zeros(len(columns[0]), np.bool_)
    starts_run[0] = True
    for column in columns:
        starts_run[1:] |= column[1:] != column[:-1]
    starts = np.flatnonzero(starts_run)
    codes = np.zeros(len(starts), np.int64)
    for column in columns:
        part, distinct = pd.factorize(column[starts])
        codes, _ = pd.factorize(codes * len(distinct) + part)
        if codes[-1] == len(starts) - 1:
            break
    first = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    return np.repeat(codes, np.diff(starts, append=len(starts_run))), starts[first]


def select(table: Columns, rows: Any) -> Columns:
    """Return some rows of a table."""
    return {name: column[rows] for name, column in table.items()}


def finished(column: Any) -> Any:
    """Return a column as pandas takes it."""
    return column.text() if isinstance(column, Labels) else column
