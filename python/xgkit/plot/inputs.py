"""Check what a chart is given, and pick out a team."""

import reprlib
from collections.abc import Collection
from typing import Any

import pandas as pd

from xgkit.errors import InputError
from xgkit.leagues import plain
from xgkit.models.pairings import choose_league, nearest_names
from xgkit.sources.parsing.containers import to_pandas


def result_table(given: Any, columns: Collection[str], origin: str) -> pd.DataFrame:
    """Return the rows of a result that have all of `columns`. `origin` says what makes one."""
    table = to_pandas(given)
    if table is None:
        raise InputError(f"this chart draws {origin}, not {reprlib.repr(given)}")
    if lacking := [name for name in columns if name not in table]:
        raise InputError(f"the table has no {' or '.join(lacking)} column; give {origin}")
    table = table.dropna(subset=list(columns)).reset_index(drop=True)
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
