"""One season of one league as arrays, and the pairs of rows that two such lists offer."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers
from xgkit.errors import InputError
from xgkit.limits import MAX_GOALS, MAX_RATED_TEAMS

NO_SCORE = -1
_MAX_COMPARISONS = 20_000_000  # a season of a league needs about 5,000


@dataclass(frozen=True, eq=False)
class Fixtures:
    """The matches of one league and season."""

    league: str
    season: int | None
    names: list[str]
    rows: Integers  # places in the whole table
    day: Floats  # NaN where there is no date
    teams: Integers  # (home, away), as places in `names`
    score: Integers  # one number for each scoreline, or NO_SCORE
    span: tuple[float, float]  # first and last day; all time if a date is missing


def split(table: pd.DataFrame) -> list[Fixtures]:
    """Return each league and season of a matches table, the longest first."""
    day = days(table)
    goals = table[["home_goals", "away_goals"]].to_numpy(np.float64, na_value=np.nan)
    score = np.nan_to_num(goals[:, 0] * (MAX_GOALS + 1) + goals[:, 1], nan=NO_SCORE)
    codes, names = pd.factorize(pd.concat([table["home_team"], table["away_team"]]))
    teams, spellings = codes.reshape(2, -1).T, np.array([str(name) for name in names], object)
    league, leagues = pd.factorize(table["league"], sort=True)
    season, seasons = pd.factorize(table["season"], sort=True)

    group = league * (len(seasons) + 1) + season
    order = np.argsort(group, kind="stable")
    lists = []
    for rows in np.split(order, np.flatnonzero(np.diff(group[order])) + 1) if len(table) else []:
        present, local = np.unique(teams[rows].ravel(), return_inverse=True)
        if len(present) > MAX_RATED_TEAMS:
            raise InputError(
                f"{leagues[league[rows[0]]]} has {len(present):,} teams in one season, but at most "
                f"{MAX_RATED_TEAMS:,} can be paired; name each match's league"
            )
        first, last = day[rows].min(), day[rows].max()
        lists.append(
            Fixtures(
                league=str(leagues[league[rows[0]]]),
                season=int(seasons[season[rows[0]]]) if season[rows[0]] >= 0 else None,
                names=spellings[present].tolist(),
                rows=rows,
                day=day[rows],
                teams=local.reshape(-1, 2),
                score=score[rows].astype(np.int64),
                span=(-np.inf, np.inf) if np.isnan(first) else (first, last),
            )
        )
    return sorted(lists, key=lambda fixtures: -len(fixtures.rows))


def days(table: pd.DataFrame) -> Floats:
    """Return each match's calendar day as a number, NaN where it has no date."""
    day = table["date"].to_numpy("datetime64[us]").astype("datetime64[D]")
    return np.where(np.isnat(day), np.nan, day.astype(np.int64))


def within(ours: Floats, theirs: Floats, distance: float = 0) -> tuple[Integers, Integers]:
    """Return the places of every pair of values at most `distance` apart. NaN is near nothing."""
    order = np.argsort(theirs)
    first = np.searchsorted(theirs[order], ours - distance, "left")
    last = np.searchsorted(theirs[order], ours + distance, "right")
    counts = np.where(np.isnan(ours), 0, last - first)
    if (total := counts.sum()) > _MAX_COMPARISONS:
        raise InputError(
            "too many matches of one league and season share a day or a team to be paired; "
            "name each match's league and season"
        )
    starts = np.cumsum(counts) - counts
    places = np.arange(total) + np.repeat(first - starts, counts)
    return np.repeat(np.arange(len(ours)), counts), order[places]


def agreement(ours: Integers, theirs: Integers) -> Integers:
    """Return 1 where two scores are equal, -1 where they differ and 0 where one is missing."""
    return np.where((ours == NO_SCORE) | (theirs == NO_SCORE), 0, np.where(ours == theirs, 1, -1))
