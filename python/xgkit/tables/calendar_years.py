"""Tell which seasons of a table go by one year: 2018, and not 2018/19."""

import numpy as np
import pandas as pd

from xgkit.competitions.built_ins import declared_calendar
from xgkit.competitions.calendars import before_summer, calendar_year_seasons, in_next_spring
from xgkit.competitions.leagues import find_league, plays_calendar_years
from xgkit.tables.identity.competition_kinds import titles_of
from xgkit.tables.identity.entries import Entries
from xgkit.tables.matches import NO_SEASON, Matches
from xgkit.tables.season_index import SeasonIndex


def calendar_years(matches: Matches, league: str) -> list[int]:
    """Return the seasons of a league that go by one year."""
    return matches.cached(("calendar years", league), lambda: _find(matches, league))


def _find(matches: Matches, league: str) -> list[int]:
    if (number := _may_go_by_year(matches).get(league)) is None:
        return []
    index = SeasonIndex.of(matches)
    dated = np.flatnonzero((index.league == number) & (index.year != NO_SEASON))
    if not len(dated):
        return []
    usual = declared_calendar(league, None, matches.competitions.get(league))
    entries, own = index.entries, slice(*index.of_entry.searchsorted([dated[0], dated[-1] + 1]))
    if usual is None:
        usual = titles_of(matches)[number].kind == "national" or plays_calendar_years(league)
    if not (usual or before_summer(entries.season[own], entries.first_day[own]).any()):
        return []
    places = np.arange(len(dated)).repeat(index.listed[dated])
    days = matches.day.take(index.rows[index.start[dated[0]] :][: len(places)])
    return calendar_year_seasons(index.year[dated], places, days, usual)


def _may_go_by_year(matches: Matches) -> dict[str, int]:
    """Return the number of each league with a season that may not end in the year after it."""

    def find() -> dict[str, int]:
        entries = Entries.of(matches)
        last_days = np.maximum.reduceat(entries.last_day, entries.starts)
        is_plain = in_next_spring(entries.season[entries.starts], last_days)
        leagues = entries.league[entries.starts[~is_plain]].tolist()
        return {matches.league_names[each]: each for each in leagues}

    return matches.cached("may go by year", find) if len(matches) else {}


def with_calendar_years(result: pd.DataFrame, matches: Matches) -> pd.DataFrame:
    """Note in a result's `attrs` which seasons go by one year, where a league's name misleads.

    A league table has no dates, so a chart of it could not otherwise tell.
    """
    noted = {}
    for league in sorted(_may_go_by_year(matches)):
        found = find_league(league)
        is_plain = plays_calendar_years(league) or (found and found.is_big_five)
        if not is_plain and (years := calendar_years(matches, league)):
            noted[league] = years
    if noted:
        result.attrs["calendar_years"] = noted
    return result


def calendar_years_in(frame: pd.DataFrame, league: str) -> list[int] | None:
    """Return the `calendar_years` that a frame's `attrs` or its dates show, if either does."""
    if league in (noted := frame.attrs.get("calendar_years", {})):
        return list(noted[league])
    if "date" not in frame or "season" not in frame or frame["date"].dtype.kind != "M":
        return None
    seasons = pd.to_numeric(frame["season"], errors="coerce")
    rows = seasons.notna() & (frame["league"] == league if "league" in frame else True)
    if not rows.any():
        return None
    days = frame["date"][rows].to_numpy("datetime64[D]")
    years, places = np.unique(seasons[rows].to_numpy(np.int64), return_inverse=True)
    return calendar_year_seasons(years, places, days, plays_calendar_years(league))
