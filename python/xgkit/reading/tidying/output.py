"""Build the two pandas tables from checked columns."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from xgkit.reading.parsing.cells import Labels, labels_of
from xgkit.reading.tidying.parts import (
    AWAY,
    MATCH,
    Columns,
    finished,
    flag_array,
    whole_if_complete,
)
from xgkit.tables.schema import MATCH_KEYS, SHOT_COLUMNS, SHOT_DETAILS, SIDES


def matches_table(matches: Columns, providers: Iterable[str | None]) -> pd.DataFrame:
    """Return the matches table."""
    return _frame(matches | _match_columns(matches), providers)


def shots_table(matches: Columns, shots: Columns, providers: Iterable[str | None]) -> pd.DataFrame:
    """Return the shots table."""
    match, away = shots[MATCH], shots[AWAY]
    teams = labels_of(np.concatenate([matches["home_team"], matches["away_team"]]))
    columns = {name: column[match] for name, column in _match_columns(matches).items()}
    columns |= {name: column for name, column in shots.items() if not isinstance(name, tuple)}
    columns["side"] = Labels(away.astype(np.int64), SIDES)
    columns["team"] = teams[match + away * len(matches["home_team"])]
    columns |= _shot_columns(shots)
    ours = [name for name in (*SHOT_COLUMNS, *SHOT_DETAILS, "neutral") if name in columns]
    return _frame(dict.fromkeys(ours) | columns, providers)


def attempts_table(shots: Columns, providers: Iterable[str | None]) -> pd.DataFrame:
    """Return shots that belong to no match."""
    return _frame(shots | _shot_columns(shots), providers)


def _shot_columns(shots: Columns) -> Columns:
    """Return the columns of a shot whose type depends on whether any value is missing."""
    return {"minute": whole_if_complete(shots["minute"]), "is_goal": flag_array(shots["is_goal"])}


def _match_columns(matches: Columns) -> Columns:
    columns: Columns = {name: matches[name] for name in MATCH_KEYS}
    columns["match_id"] = _ids(matches["match_id"])
    for name in ("league", "home_team", "away_team"):
        columns[name] = labels_of(matches[name])
    for name in ("season", "home_goals", "away_goals"):
        columns[name] = whole_if_complete(matches[name])
    if columns["season"].dtype.kind == "f":
        columns["season"] = pd.array(matches["season"], "Int64")
    if "neutral" in matches:
        columns["neutral"] = matches["neutral"] == 1
    return columns


def _ids(ids: Any) -> Any:
    if set(map(type, ids)) <= {int}:
        return ids.astype(np.int64)
    return Labels(np.arange(len(ids)), list(map(str, ids)))


def _frame(columns: Columns, providers: Iterable[str | None]) -> pd.DataFrame:
    arrays = {name: finished(column) for name, column in columns.items()}
    # A wide table is gathered into blocks, or pandas would warn when a column is added to it.
    frame = pd.DataFrame(arrays, copy=len(arrays) > 40)
    frame.attrs["sources"] = tuple(sorted(filter(None, set(providers))))
    return frame
