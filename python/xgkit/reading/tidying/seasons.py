"""Each match's season: as written, as the file's name has it, or from the dates."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import DAY, Floats, Integers
from xgkit.competitions.leagues import find_league, is_season_code, season_year
from xgkit.reading.parsing.cells import Objects, to_id
from xgkit.reading.parsing.parsed_table import Sheet
from xgkit.reading.tidying.dates import Dates

#: Days from first match to last. Seasons that were held up in 2020 ran for nearly a year.
_LONGEST_SEASON = 400
#: Days without a match, in June and July, that can be the break between two seasons.
_SHORTEST_BREAK = 14


def written_seasons(sheet: Sheet, dates: Dates) -> Floats:
    """Return the starting year in each row's season cell, or NaN."""
    labels = sheet.labels("season", _number, "a starting year such as 2020, or a span like 2020/21")
    seasons = labels.array(float, np.nan)
    codes = [
        number for number in labels.values if isinstance(number, _Bare) and is_season_code(number)
    ]
    for code in codes:
        rows = seasons == code
        years = _years(dates[rows & ~np.isnat(dates)])
        # 2021 is a year or 2020/21. Its dates may tell, and so may seasons such as 1819 beside it.
        can_be_year = (
            bool(((years >= code) & (years <= code + 1)).all()) if len(years) else code == 2021
        )
        if not can_be_year or len(codes) == len(labels.values) > 1:
            seasons[rows] = season_year(f"{code // 100}/{code % 100:02d}".zfill(5))
    return seasons


class _Bare(int):
    """A season written as one number, which may be two years run together."""


def _number(cell: Any) -> int | None:
    value = to_id(cell)
    if isinstance(value, int) and 0 < value < 10_000:
        return _Bare(value)
    return None if value is None else season_year(value)


def fill_seasons(
    seasons: Floats,
    leagues: Objects,
    dates: Dates,
    teams: tuple[Objects, Objects],
    hints: Iterable[int | None],
) -> Floats:
    """Fill the gaps in `seasons` with the first of `hints` that fits the dates, or from those."""
    unknown = np.isnan(seasons)
    if not unknown.any():
        return seasons
    seasons, years = seasons.copy(), [hint for hint in hints if hint is not None]
    league_codes, names = pd.factorize(leagues)
    for code in np.unique(league_codes[unknown]):
        rows = np.flatnonzero(unknown & (league_codes == code))
        dated = rows[~np.isnat(dates[rows])]
        days = dates[dated].astype("datetime64[D]")
        known = find_league(names[code])
        summer = known.calendar_year if known else None
        hint = next((year for year in years if _fits(year, days, summer)), None)
        if hint is not None:
            seasons[rows] = hint
        elif len(dated):
            seasons[dated] = _from_dates(days, teams[0][dated], teams[1][dated], summer)
            if np.ptp(seasons[dated]) == 0:
                seasons[rows] = seasons[dated[0]]
    return seasons


def _fits(year: int, days: Dates, summer: bool | None) -> bool:
    if not len(days):
        return True
    first = np.datetime64(f"{year}-06-01" if summer is False else f"{year}-01-01")
    last = (
        _close_season(year + 1)[0] + 45 * DAY if not summer else np.datetime64(f"{year + 1}-03-01")
    )
    if summer is None and days.min() < np.datetime64(f"{year}-06-01"):
        last = np.datetime64(f"{year + 1}-01-01")
    return bool(first <= days.min() and days.max() < last)


def _from_dates(days: Dates, home: Objects, away: Objects, summer: bool | None) -> Integers:
    """Split a league's matches into seasons in whichever way makes the most league-like ones."""
    if summer:
        return _summer_seasons(days)
    winter, has_break = _winter_seasons(days)
    if _rests_at_midsummer(days):
        return winter
    candidates = [winter]
    if summer is None:
        starts_late = days.min() >= np.datetime64(f"{_years(days).min()}-06-01")
        candidates.insert(0 if starts_late else 1, _years(days))
    if not has_break and np.ptp(days).astype(int) <= _LONGEST_SEASON:
        candidates.append(np.full_like(winter, winter.min()))
    codes, names = pd.factorize(np.concatenate([home, away]))
    teams = codes.reshape(2, -1)

    def oddness(seasons: Integers) -> tuple[int, int]:
        """Count meetings after the second in a season, and then teams' seasons."""
        entries = seasons * len(names) + teams
        _, meetings = np.unique(entries.min(0) * len(names) + teams.max(0), return_counts=True)
        return int(np.maximum(meetings - 2, 0).sum()), len(np.unique(entries))

    return min(candidates, key=oddness)


def _rests_at_midsummer(days: Dates) -> bool:
    """Return whether matches run over a New Year, and never from mid-June to mid-July."""
    day_of_year = (days - days.astype("datetime64[Y]")).astype(int)
    return bool(np.ptp(_years(days)) and not ((day_of_year > 165) & (day_of_year < 190)).any())


def _winter_seasons(days: Dates) -> tuple[Integers, bool]:
    """Start a season after each summer's longest gap, and say whether all were real breaks."""
    years, played, all_breaks = _years(days), np.unique(days), True
    seasons = years.copy()
    for year in np.unique(years):
        start, end = _close_season(year)
        marks = np.concatenate([[start], played[(played > start) & (played < end)], [end]])
        gaps = np.diff(marks).astype(int)
        all_breaks &= bool(gaps.max() >= _SHORTEST_BREAK)
        seasons[(years == year) & (days <= marks[gaps.argmax()])] -= 1
    return seasons, all_breaks


def _summer_seasons(days: Dates) -> Integers:
    """Go by the year, but let a season that was held up finish early in the next."""
    seasons, played = _years(days), np.unique(days)
    for year in np.unique(seasons)[1:]:
        new_year = np.datetime64(f"{year}-01-01")
        since = (played - new_year).astype(int)
        around = played[(since >= -_SHORTEST_BREAK) & (since < 60)]
        rest = played[(since >= 60) & (since < 100)]
        if len(around) and around[0] < new_year and not len(rest):
            seasons[(days >= new_year) & (days <= around[-1])] -= 1
    return seasons


def _close_season(year: int) -> tuple[np.datetime64, np.datetime64]:
    if year == 2020:  # leagues played on into August
        return np.datetime64("2020-07-05"), np.datetime64("2020-09-30")
    return np.datetime64(f"{year}-06-01"), np.datetime64(f"{year}-08-01")


def _years(dates: Dates) -> Integers:
    return dates.astype("datetime64[Y]").astype(np.int64) + 1970
