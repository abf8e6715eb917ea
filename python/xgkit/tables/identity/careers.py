"""Look up where and when each name of a table plays."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from xgkit._arguments import Mask
from xgkit.competitions.kinds import Title
from xgkit.tables.identity.entries import Entries, entries_of
from xgkit.tables.matches import Matches


class Spell(NamedTuple):
    """A name's season in one competition."""

    season: int
    league: str
    title: Title


class Careers:
    """The `Spell`s of each name of a table that has matches. No score is read."""

    def __init__(self, table: Matches, titles: Sequence[Title]) -> None:
        self.table, self.titles = table, titles
        self._spells: dict[str, list[Spell]] = {}

    def __getitem__(self, name: str) -> list[Spell]:
        if name not in self._spells:
            entries, leagues = Entries.of(self.table), self.table.league_names
            number = bisect_left(names := self.table.team_names, name)
            if name not in names[number : number + 1]:
                return []
            rows = entries_of(self.table, number)
            found = zip(entries.season[rows].tolist(), entries.league[rows].tolist(), strict=True)
            self._spells[name] = [Spell(s, leagues[n], self.titles[n]) for s, n in sorted(found)]
        return self._spells[name]

    def in_leagues(self, name: str) -> list[Spell]:
        """Return a name's seasons in leagues."""
        return [spell for spell in self[name] if spell.title.kind == "league"]

    def are_rivals(self, first: str, second: str) -> bool:
        """Return whether two names are in one competition, or both in leagues, in some season."""
        a, b = (
            {(each.season, each.title.kind == "league" or each.league) for each in self[name]}
            for name in (first, second)
        )
        return not a.isdisjoint(b)

    def playing_in(self, chosen: Sequence[bool]) -> Mask:
        """Return which names are in any of the `chosen` competitions."""
        entries = Entries.of(self.table)
        teams = entries.team[np.array(chosen)[entries.league]]
        return np.bincount(teams, minlength=len(self.table.team_names)) > 0

    def names(self, chosen: Mask) -> tuple[str, ...]:
        """Return some of the table's names."""
        return tuple(compress(self.table.team_names, chosen.tolist()))

    def size(self, spell: Spell) -> int:
        """Return how many names are in a spell's competition in its season."""
        entries, league = Entries.of(self.table), self.table.league_names.index(spell.league)
        return int(((entries.league == league) & (entries.season == spell.season)).sum())
