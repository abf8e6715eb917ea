"""Check what a chart is given, and pick out a team."""

import reprlib
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import as_day, as_floats
from xgkit.competitions.leagues import plain
from xgkit.errors import InputError
from xgkit.models.pairings import choose_league, nearest_names
from xgkit.reading.parsing.containers import to_pandas


def result_table(given: Any, columns: Collection[str], origin: str) -> pd.DataFrame:
    """Return the rows of a result that have all of `columns`. `origin` says what makes one."""
    table = to_pandas(given)
    if table is None or not table.columns.is_unique:
        raise InputError(f"this chart draws {origin}, not {reprlib.repr(given)}")
    if lacking := [name for name in columns if name not in table]:
        raise InputError(f"the table has no {' or '.join(lacking)} column; give {origin}")
    table = table.reset_index(drop=True).infer_objects().dropna(subset=list(columns))
    table = table.reset_index(drop=True)
    for name in columns:
        if name == "date":
            if table[name].dtype.kind != "M":
                table[name] = [as_day("a date", day) for day in table[name]]
        elif name not in ("league", "team") and not np.isfinite(as_floats(name, table[name])).all():
            raise InputError(f"{name} has an infinite value; give {origin}")
    if table.empty:
        raise InputError(f"no row has all of {', '.join(columns)}, so there is nothing to draw")
    return table


def in_league(table: pd.DataFrame, league: str | None) -> pd.DataFrame:
    """Return the rows of one league, or all for None."""
    if league is None:
        return table
    return table[table["league"] == choose_league(league, set(table["league"].unique()))]


def find_team(team: Any, names: Collection[str]) -> str:
    """Return the one name that `team` spells, letter case and accents aside."""
    if isinstance(team, str):
        if team in names:
            return team
        if len(same := [name for name in names if plain(name) == plain(team) != ""]) == 1:
            return same[0]
    raise InputError(f"the table has no team {reprlib.repr(team)}{nearest_names(str(team), names)}")
