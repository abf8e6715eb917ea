"""Find the matches that were read more than once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Integers
from xgkit.competitions.leagues import UNKNOWN_LEAGUE, find_league
from xgkit.reading.tidying.parts import Columns

#: Sources put a late kick-off, or a resumed match, on different days.
_DAYS_APART = 2
#: Rows of one home team and one away team that are all compared with each other.
_MOST_MEETINGS = 500
#: One source rounds xG to two places.
XG_TOLERANCE = 0.011


@dataclass(slots=True)
class _Match:
    row: int
    sheets: set[int]
    id: Any
    #: None at a neutral or unknown venue.
    host: str | None
    league: str | None
    season: float | None
    day: float | None
    score: tuple[float, float] | None
    xg: float | None
    #: The sheet's whole content, for sheets that have neither ids nor dates.
    content: int


def find_keepers(matches: Columns, sheet: Integers, preference: Integers) -> Integers:
    """Return the row to keep for each row: itself, or the copy that comes first in `preference`."""
    keeper = np.arange(len(sheet))
    codes, names = pd.factorize(np.concatenate([matches["home_team"], matches["away_team"]]))
    teams = codes.reshape(2, -1)
    if "neutral" in matches:  # at a neutral or unknown venue, either team may be listed first
        teams = np.sort(teams, axis=0)
    pair = teams[0] * len(names) + teams[1]
    league, leagues = pd.factorize(matches["league"])
    if UNKNOWN_LEAGUE not in leagues:
        pair = pair * len(leagues) + league
    days = matches["date"].astype("datetime64[D]")
    day = np.where(np.isnat(days), np.nan, days.astype(np.int64))
    suspect = _suspects(matches, pair, day, sheet)
    if not suspect.any():
        return keeper

    content = _content(matches, pair, sheet)
    meetings = defaultdict(list)
    for row in preference[suspect[preference]].tolist():
        meetings[pair[row]].append(_match(matches, row, int(sheet[row]), day[row], content))
    for found in _in_small_groups(meetings.values()):
        for same in (_surely_same, _probably_same):
            found = _merged(found, same, keeper)
    return keeper[keeper]


def _suspects(matches: Columns, pair: Integers, day: Any, sheet: Integers) -> Any:
    """Return the rows that could have a copy, quickly, since most tables have none."""
    suspect = np.zeros(len(pair), np.bool_)

    def mark(key: Any, reach: float, across_sheets: bool = False) -> None:
        order = np.lexsort((key, pair))
        near = (np.diff(pair[order]) == 0) & (np.diff(key[order]) <= reach)
        run = np.cumsum(np.concatenate([[False], ~near]))
        if across_sheets:
            near &= np.diff(sheet[order]) != 0
        suspect[order[np.isin(run, run[1:][near])]] = True

    one_sheet = sheet[0] == sheet[-1]
    mark(day, 0 if one_sheet else _DAYS_APART)
    ids, distinct = pd.factorize(matches["match_id"])
    if len(distinct) < (ids >= 0).sum():
        mark(np.where(ids < 0, np.nan, ids), 0)
    if not one_sheet:
        season = matches["season"]
        mark(np.where(np.isin(pair, pair[np.isnan(season)]), 0, season), 0, across_sheets=True)
    return suspect


def _content(matches: Columns, pair: Integers, sheet: Integers) -> list[int]:
    rows = pd.DataFrame({"pair": pair} | {n: matches[n] for n in ("home_goals", "away_goals")})
    totals = np.zeros(sheet.max() + 1, np.uint64)
    np.add.at(totals, sheet, pd.util.hash_pandas_object(rows, index=False).to_numpy())
    return list(totals.tolist())


def _match(matches: Columns, row: int, sheet: int, day: float, content: list[int]) -> _Match:
    def known(value: float) -> float | None:
        return None if value != value else float(value)

    league, goals = matches["league"][row], (matches["home_goals"][row], matches["away_goals"][row])
    neutral = "neutral" in matches and matches["neutral"][row] == 1
    return _Match(
        row=row,
        sheets={sheet},
        id=matches["match_id"][row],
        host=None if neutral else matches["home_team"][row],
        league=None if league == UNKNOWN_LEAGUE else league,
        season=known(matches["season"][row]),
        day=known(day),
        score=None if known(goals[0]) is None else goals,
        xg=known(matches["home_xg"][row] + matches["away_xg"][row]),
        content=content[sheet],
    )


def _in_small_groups(meetings: Iterable[list[_Match]]) -> Iterator[list[_Match]]:
    """Keep the work linear where a made-up pair meets endlessly, by finding exact copies only."""
    for found in meetings:
        groups = defaultdict(list)
        for match in found:
            crowded = len(found) > _MOST_MEETINGS
            groups[crowded and (match.league, match.day, match.id, match.score, match.xg)].append(
                match
            )
        yield from groups.values()


def _merged(
    found: Sequence[_Match], same: Callable[[_Match, _Match], bool], keeper: Integers
) -> list[_Match]:
    kept: list[_Match] = []
    for match in found:
        for other in kept:
            apart = _differ(other.league, match.league) or _differ(other.host, match.host)
            if not apart and same(other, match):
                keeper[match.row] = other.row
                other.sheets |= match.sheets
                other.league = other.league or match.league
                break
        else:
            kept.append(match)
    return kept


def _differ(first: object, second: object) -> bool:
    return first is not None and second is not None and first != second


def _agree(first: _Match, second: _Match) -> bool:
    xg_apart = abs(first.xg - second.xg) if first.xg is not None and second.xg is not None else 0
    return first.score == second.score and xg_apart <= 2 * XG_TOLERANCE


def _surely_same(first: _Match, second: _Match) -> bool:
    """Compare two meetings of one home team and one away team."""
    same_id = first.id is not None and first.id == second.id
    one_sheet = not first.sheets.isdisjoint(second.sheets)
    if first.day is not None and second.day is not None:
        if one_sheet:
            different = _differ(first.season, second.season) or (
                _differ(first.id, second.id) and not _agree(first, second)
            )
            return not different and (
                first.day == second.day or (same_id and _one_fixture(first, second))
            )
        if abs(first.day - second.day) <= _DAYS_APART:
            return True
        return same_id and first.season == second.season
    if _differ(first.season, second.season):
        return False
    if same_id:
        return True
    if one_sheet or not _agree(first, second):
        return False
    has_xg = first.xg is not None and second.xg is not None
    named = first.season is not None and second.season is not None
    return has_xg or first.content == second.content or (named and not _differ(first.id, second.id))


def _one_fixture(first: _Match, second: _Match) -> bool:
    """Return whether one row can be the other before it was played or moved."""
    return first.score is None or second.score is None or first.score == second.score


def _probably_same(played: _Match, other: _Match) -> bool:
    """Recognise a match that was moved, or that one source has no date for."""
    if played.season is None or played.season != other.season:
        return False
    if not played.sheets.isdisjoint(other.sheets):
        return False
    league = find_league(played.league or other.league or "")
    undated = played.day is None or other.day is None
    if league and league.understat and (undated or _one_fixture(played, other)):
        return True
    postponed = played.score is not None and other.score is None
    return postponed and not undated and (other.day or 0) < (played.day or 0)
