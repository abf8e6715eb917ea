"""List who takes part in what, and when."""

from typing import Any, NamedTuple

import numpy as np

from xgkit import _core
from xgkit._arguments import Integers
from xgkit.tables.matches import Matches


class Entries(NamedTuple):
    """A row for each name in each season, in order of league, season and name. No score is used.

    Attributes
    ----------
    teams
        The number of names in the season.
    first_day, last_day
        Those of its matches, as in `days_of`.
    of_side
        The entry of every match's home side, followed by that of every away side.
    starts
        The first row of each season.
    groups
        For each season, the number of groups of names that no chain of its matches joins.
    """

    team: Integers
    league: Integers
    season: Integers
    teams: Integers
    matches: Integers
    first_day: Integers
    last_day: Integers
    of_side: Integers
    starts: Integers
    groups: Integers

    @classmethod
    def of(cls, table: Matches) -> "Entries":
        """Return the entries of a table."""
        return table.cached(
            "entries", lambda: cls._make(map(entry_columns(table).get, cls._fields))
        )


def entry_columns(table: Matches) -> dict[str, Any]:
    """Return the columns of `Entries` and of `Appearances`, which one pass over the table gives."""
    day, names = table.day.view(np.int64), len(table.team_names)
    return table.cached("entry columns", lambda: _core.season_entries(table, day, names))


def entries_of(table: Matches, team: int) -> Integers:
    """Return the rows of a table's `Entries` that are one team's, in order."""

    def by_team() -> tuple[Integers, Integers]:
        teams = entry_columns(table)["team"]
        counts = np.bincount(teams + 1, minlength=len(table.team_names) + 1)
        return _core.sort_order([teams]), counts.cumsum()

    order, starts = table.cached("entries by team", by_team)
    return order[starts[team] : starts[team + 1]]


def days_of(table: Matches) -> Integers:
    """Return each match's day as a number. Matches with no date come long before the others."""
    return np.maximum(table.day.view(np.int64), _core.UNDATED)


def differs_within(group: Integers, value: Integers, groups: int) -> Integers:
    """Return the groups that hold more than one value."""
    some = np.empty(groups, value.dtype)
    some[group] = value
    return np.compress(some[group] != value, group)
