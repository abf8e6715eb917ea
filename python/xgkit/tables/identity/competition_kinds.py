"""Tell leagues, cups and national teams' tournaments apart.

A competition is judged by its name and by the sides of its first day, so that later matches change
nothing. Only where the name leaves doubt can the shape of its seasons overrule that.
"""

from collections import defaultdict
from functools import cached_property

import numpy as np

from xgkit._arguments import Integers, Mask
from xgkit.competitions.countries import is_nation, split_country
from xgkit.competitions.kinds import Kind, Title, read_title
from xgkit.tables.identity.entries import Entries, days_of, differs_within, entries_of
from xgkit.tables.labels import renumber
from xgkit.tables.matches import Matches

#: No break within a season is this many days long.
_LONGEST_BREAK = 200
#: Each team of a league has at least this many matches in a season.
_FEWEST_MATCHES = 6
#: No cup gives its average side this many.
_MANY_MATCHES = 14


def titles_of(table: Matches) -> list[Title]:
    """Return the title of each of `league_names`, with its kind and squad settled."""
    return table.cached("titles", lambda: _settled_titles(table))


def _settled_titles(table: Matches) -> list[Title]:
    titles = [read_title(name) for name in table.league_names]
    if len(table) and not _are_plain_leagues(table, titles):
        _Judge(table, titles).settle()
    return [title if title.kind else title._replace(kind="league") for title in titles]


def _are_plain_leagues(table: Matches, titles: list[Title]) -> bool:
    """Return quickly whether all are named as leagues, and no two nations can meet in them."""
    is_named = all(title.kind == "league" for title in titles)
    return is_named and sum(map(is_nation, table.team_names)) < 2


def _is_knockout(matches: Integers) -> bool:
    """Return whether sides with these numbers of matches have played three knockout rounds."""
    half_went_out = (matches == 1).sum() >= max(4, len(matches) // 2)
    return bool(
        half_went_out
        and np.sort(matches)[-2] >= 3
        and matches.max() <= len(matches).bit_length() + 1
    )


class _Judge:
    """Settles `titles` in place, in the order in which the competitions start."""

    def __init__(self, table: Matches, titles: list[Title]) -> None:
        self.table, self.titles, self.day = table, titles, days_of(table)
        self.start = np.full(len(titles), self.day.max())
        np.minimum.at(self.start, table.league, self.day)

    def settle(self) -> None:
        table, openers = self.table, defaultdict[int, list[tuple[int, int]]](list)
        rows = np.flatnonzero(self.day == self.start[table.league])
        columns = (column[rows].tolist() for column in (table.league, table.home, table.away))
        for league, home, away in zip(*columns, strict=True):
            openers[league].append((home, away))
        for league in sorted(openers, key=lambda league: (self.start[league], league)):
            self.titles[league] = self._judge(league, openers[league])

    def _judge(self, league: int, openers: list[tuple[int, int]]) -> Title:
        title, sides = self.titles[league], {side for match in openers for side in match}
        others = {side for side in sides if not is_nation(self.table.team_names[side])}
        national = title._replace(kind="national", country=None, region=None)
        if title.kind == "national" or 2 * len(others) < len(sides):
            return national
        if title.kind == "league" or (title.is_sure and title.region):
            return title
        if len(self.titles) == 1:
            is_cup = title.is_sure or self._crosses_borders(openers)
            return title._replace(kind="cup" if is_cup else "league")
        before = {side: self._titles_before(league, side) for side in sides}
        clubs = [side for side in others if {t.kind for t in before[side]} != {"national"}]
        if 2 * len(clubs) < len(sides):
            return national
        kind = title.kind if title.is_sure else self._kind_by_shape(league)
        kind = kind or title.kind or self._kind_by_openers(openers, before)
        # A cup for sides that are all known as women's is a women's cup.
        squads = {each.squad for titles in before.values() for each in titles}
        inherits = kind == "cup" and len(squads) == 1 and not title.squad
        return title._replace(kind=kind, squad=squads.pop() if inherits else title.squad)

    def _titles_before(self, league: int, team: int) -> set[Title]:
        """Return what a team was in during the year before a competition started, or else last."""
        entries, start = Entries.of(self.table), self.start[league]
        rows = entries_of(self.table, team)
        rows = rows[entries.first_day[rows] < start]
        latest = entries.first_day[rows].max(initial=-(2**31))
        rows = rows[entries.first_day[rows] > latest - 300]
        return {self.titles[each] for each in entries.league[rows].tolist()}

    def _crosses_borders(self, openers: list[tuple[int, int]]) -> bool:
        """Return whether the sides' names give three countries, as no league's do."""
        names = (self.table.team_names[side] for match in openers for side in match)
        return len({split_country(name)[1] for name in names} - {None}) > 2

    def _kind_by_openers(
        self, openers: list[tuple[int, int]], before: dict[int, set[Title]]
    ) -> Kind:
        """Take it for a cup if most sides are known, and from several leagues or from none."""
        leagues = {
            side: {title.whole for title in titles if title.kind == "league"}
            for side, titles in before.items()
        }
        are_known = 2 * sum(map(bool, before.values())) > len(before)
        mixes_leagues = any(
            leagues[home] and leagues[away] and leagues[home].isdisjoint(leagues[away])
            for home, away in openers
        )
        is_cup = are_known and (mixes_leagues or not any(leagues.values()))
        return "cup" if is_cup or self._crosses_borders(openers) else "league"

    def _kind_by_shape(self, league: int) -> Kind | None:
        """Return the kind that a competition's seasons show, if they yet do."""
        entries, is_named = Entries.of(self.table), self.titles[league].kind is not None
        rows = np.flatnonzero(entries.league == league)
        is_shared = self._is_in_several[entries.team[rows]].any()
        _, season = renumber(entries.season[rows] + 1)
        teams = np.bincount(season)
        each = np.bincount(season, entries.matches[rows]) / teams
        if (each >= np.clip(teams - 1, _FEWEST_MATCHES, _MANY_MATCHES)).any():
            return None if is_named and is_shared else "league"
        matches, last_day = entries.matches[rows][season == 0], entries.last_day[rows][season == 0]
        is_over = entries.last_day.max() - last_day.max() > _LONGEST_BREAK
        return "cup" if is_shared and (is_over or _is_knockout(matches)) else None

    @cached_property
    def _is_in_several(self) -> Mask:
        """Which names are in more than one competition."""
        entries, names = Entries.of(self.table), len(self.table.team_names)
        return np.bincount(differs_within(entries.team, entries.league, names), minlength=names) > 0
