"""Sum up what each name did in each season of each league."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from xgkit._arguments import Integers, Mask
from xgkit._core import UNDATED
from xgkit.tables.identity.entries import entry_columns
from xgkit.tables.matches import Matches

#: The share of a league that is usually relegated.
RELEGATED = 0.15


class Appearance(NamedTuple):
    """One row of `Appearances`. If a match has no date, `last_day` is far in the future."""

    name: str
    season: int
    matches: int
    played: int
    first_day: int
    last_day: int
    below: int


class Appearances(NamedTuple):
    """A row for each name in each season, in order of league, season and name.

    Attributes
    ----------
    starts
        The first row of each season.
    has_successor
        For each season, whether a name starts after another has stopped.
    teams
        The number of names in the season.
    first_day, last_day
        Those of the name's matches, played or not, as in `days_of`.
    below
        How many names are below it in the table, by points a match.
    leaves
        Whether the league has a later season, and the next one lacks the name.
    """

    starts: Integers
    has_successor: Mask
    league: Integers
    season: Integers
    team: Integers
    teams: Integers
    matches: Integers
    played: Integers
    first_day: Integers
    last_day: Integers
    below: Integers
    leaves: Mask

    @classmethod
    def of(cls, table: Matches) -> Self:
        """Sum up a table that has matches."""
        return cls._make(map(entry_columns(table).__getitem__, cls._fields))

    def odd_seasons(self) -> dict[int, list[int]]:
        """Return, by league, where a name leaves unrelegated or starts after another has stopped.

        Seasons are known by their places in `starts`.
        """
        odd = self.leaves & ((self.below >= RELEGATED * self.teams) | (self.played == 0))
        odd = np.logical_or.reduceat(odd, self.starts) | self.has_successor
        found: dict[int, list[int]] = {}
        for at in odd.nonzero()[0].tolist():
            found.setdefault(int(self.league[self.starts[at]]), []).append(at)
        return found

    def alternate_in(self, first: Integers, second: Integers) -> list[int]:
        """Return the leagues in which one name comes back after another, given the rows of each."""
        rows = np.sort(np.concatenate([first, second]))
        league, team = self.league[rows], self.team[rows]
        changes = league[1:][(league[1:] == league[:-1]) & (team[1:] != team[:-1])]
        return list(changes[1:][changes[1:] == changes[:-1]].tolist())

    def share_a_season(self, first: Integers, second: Integers) -> bool:
        """Return whether two names are ever in one season, given the rows of each."""
        a, b = (self.starts.searchsorted(rows, "right") for rows in (first, second))
        return bool(np.isin(a, b).any())

    def seasons_of(self, league: int) -> range:
        """Return the places in `starts` of a league's seasons."""
        return range(*self.starts.searchsorted(self.league.searchsorted([league, league + 1])))

    def rows_of(self, season: int) -> slice:
        """Return the rows of the season at a place in `starts`."""
        start = self.starts[season]
        return slice(start, start + self.teams[start])

    def listed(self, season: int, team_names: Sequence[str]) -> list[Appearance]:
        """Return a season's rows one by one."""
        rows = self.rows_of(season)
        names = [team_names[team] for team in self.team[rows].tolist()]
        columns = (getattr(self, name)[rows].tolist() for name in Appearance._fields[1:])
        listed = map(Appearance, names, *columns)
        return [a._replace(last_day=-UNDATED) if a.first_day == UNDATED else a for a in listed]
