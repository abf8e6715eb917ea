"""Infer a match's season from its date, where the table does not state it.

Each year a season starts either around New Year or in summer. Both have a likeliest break, the
longest near that time, and the league's calendar is the one whose breaks are the more convincing.
Evidence is on a log scale: 0 says nothing, and a break half as long as expected gives -0.7.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Dates, Floats, Integers, Mask
from xgkit.competitions.leagues import plays_calendar_years

#: The most days that play stops for within a season, in summer and in winter.
_SUMMER_REST, _WINTER_REST = 65, 115
#: A break this many days from the usual turn of the season loses 1, and 4 at twice as many.
_DRIFT = 75
#: A gap of this many days is a break in either calendar, so it favours neither. Nor do the ends of
#: the data. In the choice of a year's break, all of these count as `_EDGE` days long.
_ALWAYS_A_BREAK, _EDGE = 200, 40
#: The days either side of a break over which its teams and fixtures are compared.
_NEARBY = 75
#: The days before a break in which a promoted team has not played.
_SEASON = 200
#: With fewer matches than this, the length of a winter gap says nothing.
_FEW_MATCHES = 8
#: The evidence that promoted teams give, that a known league's calendar gives each year, that a
#: year in a file's name gives, and that a change of calendar needs.
_NEW_TEAMS, _KNOWN, _HINTED, _CHANGE = 1.5, 1.0, 0.75, 2.0
#: The start of the next year's April and October, in months from the start of a season's year.
_NEXT_SPRING = 15, 21
_HALF_YEAR = 6
#: Football stopped between these days without its seasons ending.
_PAUSE = np.array(["2020-03-10", "2020-07-01"], "datetime64[D]").astype(np.int64)


class _Breaks(NamedTuple):
    """Each year's summer break and New Year break: the first day after it, and its evidence."""

    years: Integers
    starts: Floats
    evidence: Floats

    def seasons(self, days: Integers, calendars: Integers | int) -> Integers:
        """Return the season of each day, given which of its two breaks each year takes."""
        starts = np.maximum.accumulate(self.starts[np.arange(len(self.years)), calendars])
        return self.years[np.searchsorted(starts, days, "right") - 1]


def fill_seasons(
    league: str,
    days: Dates,
    teams: Integers,
    hints: Iterable[int],
    declared: Callable[[int], bool | None] = lambda year: None,
) -> Floats:
    """Return the season of each of a league's matches, or NaN where it cannot be inferred.

    The first of `hints` that fits the dates is used for every match. Otherwise the dates are
    split into seasons. `teams` has a row of home teams and a row of away teams. Where a year is
    `declared` to have a calendar-year season or not, the dates only place its break.
    """
    dated, hints = ~np.isnat(days), list(hints)
    if not dated.any():
        return np.full(len(days), float(hints[0]) if hints else np.nan)
    found = _from_dates(days[dated], teams[:, dated], plays_calendar_years(league), hints, declared)
    seasons = np.full(len(days), np.nan if np.ptp(found) else float(found[0]))
    seasons[dated] = found
    return seasons


def _from_dates(
    days: Dates,
    teams: Integers,
    known: bool | None,
    hints: list[int],
    declared: Callable[[int], bool | None],
) -> Integers:
    numbers = days.view(np.int64)
    if hints and known is not None:
        start, end = season_turns(np.array([hints[0], hints[0] + 1]))[:, int(known)]
        if start <= numbers.min() and numbers.max() < end:
            return np.full(len(days), hints[0])

    order, played = np.argsort(numbers), np.unique(years_of(days))
    breaks = _find_breaks(numbers[order], teams[:, order], played)
    if known is not None:
        breaks.evidence[np.searchsorted(breaks.years, played), int(not known)] -= _KNOWN
    # Most leagues start in summer. Bursts of play a year or more apart are tournaments.
    in_bursts = (np.diff(numbers[order]) > 300).any()
    breaks.evidence[1] += (0, 0.15) if in_bursts else (0.03, 0)
    # Among a handful of matches any gap is long, so a winter's does not end a season.
    is_one_season = len(played) == 2 and np.ptp(numbers) < 300
    if len(days) < _FEW_MATCHES and is_one_season:
        breaks.evidence[:, 1] = np.minimum(breaks.evidence[:, 1], 0)
    for at, year in enumerate(breaks.years.tolist()):
        if (by_year := declared(year)) is not None:
            breaks.evidence[at, int(not by_year)] = -np.inf
    calendars, best = _likeliest_calendars(breaks.evidence)
    for hint in hints:
        for calendar in np.flatnonzero(breaks.evidence.sum(axis=0) >= best - _HINTED).tolist():
            if ((seasons := breaks.seasons(numbers, calendar)) == hint).all():
                return seasons
    return breaks.seasons(numbers, calendars)


def _find_breaks(days: Integers, teams: Integers, played: Integers) -> _Breaks:
    """Find the two breaks of each year in and around those `played`. `days` is sorted."""
    years = np.unique([played - 1, played, played + 1])
    marks = np.concatenate([[-np.inf], np.unique(days), [np.inf]])
    is_edge, clock = np.diff(marks) >= _ALWAYS_A_BREAK, _without_pause(marks)
    lengths = np.where(is_edge, 1, np.maximum(np.diff(clock), 1))
    lengths[is_edge] = max(_EDGE, lengths @ lengths / lengths.sum())  # more, in sparse data

    turns = season_turns(years)[..., None]
    near = np.searchsorted(marks, turns + np.array([-2, 2]) * _DRIFT) - 1
    gap = np.minimum(near[..., :1] + np.arange(np.ptp(near, axis=2).max() + 1), near[..., 1:])
    late, early = marks[gap] - turns, turns - marks[gap + 1]
    # A season runs on past the turn more readily than the next starts before it.
    drift = (np.where(early > 0, early + 30, np.maximum(late, 0)) / _DRIFT) ** 2
    best = (np.log(lengths[gap]) - drift).argmax(axis=2)[..., None]
    gap, drift = (np.take_along_axis(each, best, axis=2)[..., 0] for each in (gap, drift))

    evidence, times = -drift, _without_pause(days)
    for year, calendar in np.argwhere(~is_edge[gap]).tolist():
        place = gap[year, calendar]
        b = np.searchsorted(days, int(marks[place + 1]))
        reach = [times[b - 1] - _SEASON, times[b - 1] - _NEARBY, times[b] + _NEARBY]
        start, a, c = np.searchsorted(times, reach)
        in_summer = 90 < (days[b - 1] + days[b]) / 2 % 365.25 < 270
        evidence[year, calendar] += _weigh(
            lengths[place], in_summer, teams[:, start:b], teams[:, a:b], teams[:, b:c]
        )
    return _Breaks(years, marks[gap + 1], evidence)


def _without_pause(days: NDArray[Any]) -> NDArray[Any]:
    """Return the time on a clock that stood still in the pause of 2020."""
    return np.asarray(days - np.clip(days, *_PAUSE))


def _weigh(
    days: float, in_summer: bool, season: Integers, before: Integers, after: Integers
) -> float:
    """Return the evidence that a break ends a season, given the pairings on either side.

    `season` has those of a longer time before it, since a sample may miss a team for some weeks.
    """
    length = math.log(days / (_SUMMER_REST if in_summer else _WINTER_REST))
    size = max(season.max(), after.max()) + 1
    old, new = (np.bincount(teams.ravel(), minlength=size) for teams in (before, after))
    newcomer = new[np.bincount(season.ravel(), minlength=size) == 0].max(initial=0)
    old, new = np.sort(old[old > 0]), np.sort(new[new > 0])
    # A promoted team was absent while the others played regularly, and now plays as they do. One
    # that joins a cup's later rounds is told from it by the field having shrunk.
    if (
        old[len(old) // 2] >= 3
        and 2 * newcomer >= new[len(new) // 2]
        and len(new) > 0.75 * len(old)
    ):
        return length + _NEW_TEAMS
    # Amateurs can rest all winter. It is still one season if no fixture comes round again.
    fixtures = (teams[0] * size + teams[1] for teams in (after, before))
    return (
        -0.2 if not in_summer and -0.2 < length < 0.4 and not np.isin(*fixtures).any() else length
    )


def _likeliest_calendars(evidence: Floats) -> tuple[Integers, float]:
    """Return each year's calendar on the best path, by Viterbi's algorithm, and its evidence."""
    paths: list[tuple[float, tuple[int, ...]]] = [(0.0, ()), (0.0, ())]
    for year in evidence.tolist():
        changed = [(total - _CHANGE, path) for total, path in reversed(paths)]
        paths = [
            (total + year[calendar], (*path, calendar))
            for calendar, (total, path) in enumerate(map(max, paths, changed))
        ]
    total, path = max(paths)
    return np.array(path), total


def season_turns(years: Integers) -> Integers:
    """Return the day numbers by which a summer and a New Year start of `years` have come round."""
    months = (years[:, None] - 1970) * 12 + np.array([5, 0])
    months[years == 2020, 0] += 2  # leagues played on through July
    return np.asarray(months.astype("datetime64[M]").astype("datetime64[D]"), np.int64)


def calendar_year_seasons(
    years: Integers, places: Integers, days: Dates, known: bool | None
) -> list[int]:
    """Return those of a league's `years` that go by one year, as 2018 does and 2018/19 does not.

    A season with matches in its first six months does, and one that is still going the next April
    does not. Any other follows what is `known` of the league, or the nearest season that tells.
    Each of the `days` is of the season at one of the `places` among the sorted `years`.
    """
    months = _months_into(years.take(places), days.view(np.int64))

    def has_any(first: int, last: int) -> Mask:
        return np.bincount(places[(first <= months) & (months < last)], minlength=len(years)) > 0

    verdict = np.where(has_any(*_NEXT_SPRING), -1, has_any(0, _HALF_YEAR))
    usual = np.full(len(years), bool(known))
    if known is None and len(told := np.flatnonzero(verdict)):
        usual = verdict[told[np.abs(years[:, None] - years[told]).argmin(axis=1)]] > 0
    return list(years[np.where(verdict, verdict > 0, usual)].tolist())


def in_next_spring(seasons: Integers, days: Integers) -> Mask:
    """Return which day numbers are from April to September of the year after their season's."""
    months = _months_into(seasons, days)
    return (_NEXT_SPRING[0] <= months) & (months < _NEXT_SPRING[1])


def before_summer(seasons: Integers, days: Integers) -> Mask:
    """Return which day numbers are before July of their season's year."""
    return _months_into(seasons, days) < _HALF_YEAR


def _months_into(seasons: Integers, days: Integers) -> Floats:
    # Months of average length are near enough, and much quicker than true ones.
    return (days / 365.2425 + 1970 - seasons) * 12


def years_of(dates: Dates) -> Integers:
    """Return the calendar year of each date."""
    return dates.astype("datetime64[Y]").astype(np.int64) + 1970
