"""Find the matches that were read more than once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers, Mask
from xgkit.competitions.leagues import UNKNOWN_LEAGUE, find_league
from xgkit.tables.matches import NO_SEASON, Matches
from xgkit.tables.repeated_matches import XG_TOLERANCE

#: Sources put a late kick-off, or a resumed match, on different days.
DAYS_APART = 2
#: The most rows with the same two teams that are all compared with each other.
_MOST_MEETINGS = 500


@dataclass(frozen=True, eq=False)
class Copies:
    """For each row of a table, the row that is kept in its place. Usually that is itself."""

    kept_row: Integers

    @property
    def kept(self) -> Mask:
        """Which rows are kept."""
        return np.equal(self.kept_row, np.arange(len(self.kept_row)))

    def any(self) -> bool:
        """Return whether any row is a copy."""
        return not self.kept.all()

    def only(self, rows: Mask) -> "Copies":
        """Return the copies among `rows`, keeping every other row."""
        return Copies(np.where(rows, self.kept_row, np.arange(len(self.kept_row))))

    def with_same_home_team(self, matches: Matches) -> Integers:
        """Return the copies that list the same team at home as the row that is kept."""
        return np.flatnonzero(~self.kept & (matches.home == matches.home[self.kept_row]))


@dataclass(slots=True)
class _Meeting:
    """One row, with None for what it does not say, and the `tables` that have a copy of it."""

    row: int
    tables: set[int]
    id: Any
    #: None at a neutral or unknown venue.
    host: int | None
    league: str | None
    season: int | None
    day: float | None
    score: tuple[float, float] | None
    xg: float | None
    #: A hash of its whole table, to recognise a file read twice when there are no ids or dates.
    table_hash: int


def find_copies(matches: Matches, table: Integers, preference: Integers) -> Copies:
    """Find the rows that are one match, and keep the one that comes first in `preference`.

    `table` numbers the file or frame that each row came from.
    """
    kept_row = np.arange(len(matches))
    teams = np.array([matches.home, matches.away])
    if matches.neutral is not None:  # at a neutral or unknown venue, either team may come first
        teams = np.sort(teams, axis=0)
    pair = teams[0] * len(matches.team_names) + teams[1]
    if UNKNOWN_LEAGUE not in matches.leagues_present:
        pair = pair * len(matches.league_names) + matches.league
    day = np.where(np.isnat(matches.day), np.nan, matches.day.astype(np.int64))
    possible = _possible_copies(matches, pair, day, table)
    if not possible.any():
        return Copies(kept_row)

    table_hash, neutral = _table_hashes(matches, pair, table), matches.is_neutral
    meetings = defaultdict(list)
    for row in preference[possible[preference]].tolist():
        league, season = matches.league_names[matches.league[row]], int(matches.season[row])
        goals = matches.home_goals[row], matches.away_goals[row]
        meetings[pair[row]].append(
            _Meeting(
                row=row,
                tables={int(table[row])},
                id=matches.ids()[row],
                host=None if neutral[row] else matches.home[row],
                league=None if league == UNKNOWN_LEAGUE else league,
                season=None if season == NO_SEASON else season,
                day=_or_none(day[row]),
                score=goals if matches.played[row] else None,
                xg=_or_none(matches.home_xg[row] + matches.away_xg[row]),
                table_hash=table_hash[table[row]],
            )
        )
    for found in _in_small_groups(meetings.values()):
        for same in (_certainly_same, _probably_same):
            found = _merged(found, same, kept_row)
    return Copies(kept_row[kept_row])


def _possible_copies(matches: Matches, pair: Integers, day: Floats, table: Integers) -> Mask:
    """Return the rows that could have a copy, quickly, since most tables have none."""
    possible = np.zeros(len(pair), np.bool_)

    def mark(key: Any, reach: float, across_tables: bool = False) -> None:
        order = np.lexsort((key, pair))
        near = (np.diff(pair[order]) == 0) & (np.diff(key[order]) <= reach)
        run = np.cumsum(np.concatenate([[False], ~near]))
        if across_tables:
            near &= np.diff(table[order]) != 0
        possible[order[np.isin(run, run[1:][near])]] = True

    one_table = table[0] == table[-1]
    mark(day, 0 if one_table else DAYS_APART)
    ids, distinct = pd.factorize(matches.ids())
    if len(distinct) < (ids >= 0).sum():
        mark(np.where(ids < 0, np.nan, ids), 0)
    if not one_table:
        in_any_season = np.isin(pair, pair[matches.season == NO_SEASON])
        mark(np.where(in_any_season, 0, matches.season), 0, across_tables=True)
    return possible


def _table_hashes(matches: Matches, pair: Integers, table: Integers) -> list[int]:
    rows = pd.DataFrame({"pair": pair, "home": matches.home_goals, "away": matches.away_goals})
    totals = np.zeros(table.max() + 1, np.uint64)
    np.add.at(totals, table, pd.util.hash_pandas_object(rows, index=False).to_numpy())
    return list(totals.tolist())


def _or_none(value: float) -> float | None:
    return None if value != value else float(value)


def _in_small_groups(meetings: Iterable[list[_Meeting]]) -> Iterator[list[_Meeting]]:
    """Where a pair meets implausibly often, look only for exact copies, to keep the work linear."""
    for found in meetings:
        groups = defaultdict(list)
        for match in found:
            crowded = len(found) > _MOST_MEETINGS
            groups[crowded and (match.league, match.day, match.id, match.score, match.xg)].append(
                match
            )
        yield from groups.values()


def _merged(
    found: Sequence[_Meeting], same: Callable[[_Meeting, _Meeting], bool], kept_row: Integers
) -> list[_Meeting]:
    """Return the meetings that are not the `same` as an earlier one, and update `kept_row`."""
    kept: list[_Meeting] = []
    for match in found:
        for other in kept:
            apart = _differ(other.league, match.league) or _differ(other.host, match.host)
            if not apart and same(other, match):
                kept_row[match.row] = other.row
                other.tables |= match.tables
                other.league = other.league or match.league
                break
        else:
            kept.append(match)
    return kept


def _differ(first: object, second: object) -> bool:
    return first is not None and second is not None and first != second


def _agree(first: _Meeting, second: _Meeting) -> bool:
    xg_apart = abs(first.xg - second.xg) if first.xg is not None and second.xg is not None else 0
    return first.score == second.score and xg_apart <= 2 * XG_TOLERANCE


def _certainly_same(first: _Meeting, second: _Meeting) -> bool:
    """Return whether two meetings of one home team and one away team are certainly one match."""
    same_id = first.id is not None and first.id == second.id
    one_table = not first.tables.isdisjoint(second.tables)
    if first.day is not None and second.day is not None:
        if one_table:
            different = _differ(first.season, second.season) or (
                _differ(first.id, second.id) and not _agree(first, second)
            )
            return not different and (
                first.day == second.day or (same_id and _scores_compatible(first, second))
            )
        if abs(first.day - second.day) <= DAYS_APART:
            return True
        return same_id and first.season == second.season
    if _differ(first.season, second.season):
        return False
    if same_id:
        return True
    if one_table or not _agree(first, second):
        return False
    has_xg = first.xg is not None and second.xg is not None
    named = first.season is not None and second.season is not None
    return (
        has_xg
        or first.table_hash == second.table_hash
        or (named and not _differ(first.id, second.id))
    )


def _scores_compatible(first: _Meeting, second: _Meeting) -> bool:
    """Return whether two rows have the same score, or either has none."""
    return first.score is None or second.score is None or first.score == second.score


def _probably_same(played: _Meeting, other: _Meeting) -> bool:
    """Recognise a match that was moved, or that one source has no date for."""
    if played.season is None or played.season != other.season:
        return False
    if not played.tables.isdisjoint(other.tables):
        return False
    league = find_league(played.league or other.league or "")
    undated = played.day is None or other.day is None
    if league and league.understat and (undated or _scores_compatible(played, other)):
        return True
    postponed = played.score is not None and other.score is None
    return postponed and not undated and (other.day or 0) < (played.day or 0)
