"""Infer a match's season from its date, where the table does not state it."""

from collections.abc import Iterable

import numpy as np

from xgkit._arguments import DAY, Dates, Floats, Integers
from xgkit.competitions.leagues import find_league

#: The most days from first match to last. Seasons that were delayed in 2020 ran for nearly a year.
_LONGEST_SEASON = 400
#: The fewest days without a match, in June and July, that count as a break between seasons.
_SHORTEST_BREAK = 14


def fill_seasons(league: str, days: Dates, teams: Integers, hints: Iterable[int]) -> Floats:
    """Return the season of each of a league's matches, or NaN where it cannot be inferred.

    The first of `hints` that fits the dates is used for every match. Otherwise the dates are
    split into seasons. `teams` has a row of home teams and a row of away teams.
    """
    dated, known = ~np.isnat(days), find_league(league)
    calendar_year = known.calendar_year if known else None
    hint = next((year for year in hints if _fits(year, days[dated], calendar_year)), np.nan)
    seasons = np.full(len(days), float(hint))
    if np.isnan(hint) and dated.any():
        seasons[dated] = _from_dates(days[dated], teams[:, dated], calendar_year)
        if np.ptp(seasons[dated]) == 0:
            seasons[:] = seasons[dated][0]
    return seasons


def _fits(year: int, days: Dates, calendar_year: bool | None) -> bool:
    """Return whether all `days` can be of the season that starts in `year`."""
    if not len(days):
        return True
    first = np.datetime64(f"{year}-06-01" if calendar_year is False else f"{year}-01-01")
    last = (
        _summer_window(year + 1)[0] + 45 * DAY
        if not calendar_year
        else np.datetime64(f"{year + 1}-03-01")
    )
    if calendar_year is None and days.min() < np.datetime64(f"{year}-06-01"):
        last = np.datetime64(f"{year + 1}-01-01")
    return bool(first <= days.min() and days.max() < last)


def _from_dates(days: Dates, teams: Integers, calendar_year: bool | None) -> Integers:
    """Split a league's matches into seasons, choosing the split that repeats fewest fixtures."""
    if calendar_year:
        return _calendar_year_seasons(days)
    winter, has_break = _autumn_to_spring_seasons(days)
    if _has_midsummer_break(days):
        return winter
    candidates = [winter]
    if calendar_year is None:
        starts_late = days.min() >= np.datetime64(f"{years_of(days).min()}-06-01")
        candidates.insert(0 if starts_late else 1, years_of(days))
    if not has_break and np.ptp(days).astype(int) <= _LONGEST_SEASON:
        candidates.append(np.full_like(winter, winter.min()))
    size = teams.max() + 1

    def implausibility(seasons: Integers) -> tuple[int, int]:
        """Count a pair's meetings beyond two in a season and, to break ties, team-seasons."""
        entries = seasons * size + teams
        _, meetings = np.unique(entries.min(0) * size + teams.max(0), return_counts=True)
        return int(np.maximum(meetings - 2, 0).sum()), len(np.unique(entries))

    return min(candidates, key=implausibility)


def _has_midsummer_break(days: Dates) -> bool:
    """Return whether matches run over a New Year, and never from mid-June to mid-July."""
    day_of_year = (days - days.astype("datetime64[Y]")).astype(int)
    return bool(np.ptp(years_of(days)) and not ((day_of_year > 165) & (day_of_year < 190)).any())


def _autumn_to_spring_seasons(days: Dates) -> tuple[Integers, bool]:
    """Start a season after each summer's longest gap, and say whether all were real breaks."""
    years, played, all_breaks = years_of(days), np.unique(days), True
    seasons = years.copy()
    for year in np.unique(years):
        start, end = _summer_window(year)
        marks = np.concatenate([[start], played[(played > start) & (played < end)], [end]])
        gaps = np.diff(marks).astype(int)
        all_breaks &= bool(gaps.max() >= _SHORTEST_BREAK)
        seasons[(years == year) & (days <= marks[gaps.argmax()])] -= 1
    return seasons, all_breaks


def _calendar_year_seasons(days: Dates) -> Integers:
    """Use the calendar year, but let a delayed season finish early in the next."""
    seasons, played = years_of(days), np.unique(days)
    for year in np.unique(seasons)[1:]:
        new_year = np.datetime64(f"{year}-01-01")
        since = (played - new_year).astype(int)
        around = played[(since >= -_SHORTEST_BREAK) & (since < 60)]
        rest = played[(since >= 60) & (since < 100)]
        if len(around) and around[0] < new_year and not len(rest):
            seasons[(days >= new_year) & (days <= around[-1])] -= 1
    return seasons


def _summer_window(year: int) -> tuple[np.datetime64, np.datetime64]:
    """Return the first and last days between which one season ends and the next starts."""
    if year == 2020:  # leagues played on into August
        return np.datetime64("2020-07-05"), np.datetime64("2020-09-30")
    return np.datetime64(f"{year}-06-01"), np.datetime64(f"{year}-08-01")


def years_of(dates: Dates) -> Integers:
    """Return the calendar year of each date."""
    return dates.astype("datetime64[Y]").astype(np.int64) + 1970
