"""A matches table split into league seasons, with its teams numbered."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers, as_floats
from xgkit._codes import encode
from xgkit.competitions.leagues import league_name, league_season, season_year
from xgkit.errors import InputError

Mask: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Campaign:
    """One season of one league, in an order that owes nothing to the order of the rows.

    Attributes
    ----------
    teams
        The names, sorted. `home` and `away` are places in this list.
    rows
        Each match's position in the table that it came from.
    day
        Each match's calendar day, or NaT.
    """

    league: str
    season: int | None
    teams: list[str]
    rows: Integers
    home: Integers
    away: Integers
    day: NDArray[np.datetime64]

    @classmethod
    def split(cls, matches: pd.DataFrame) -> Iterator[Self]:
        """Yield the seasons of a validated table, by league and then by year."""
        if not len(matches):
            raise InputError("the table holds no matches")
        league, leagues = encode(matches["league"])
        year, years = pd.factorize(matches["season"].to_numpy(np.int64, na_value=-1), sort=True)
        team, teams = encode(matches["home_team"], matches["away_team"])
        group, sides = league * len(years) + year, team.reshape(2, -1)
        day, names = calendar_days(matches), np.array(teams, object)
        key = (group * len(teams) + sides[0]) * len(teams) + sides[1]
        order = np.argsort(key)
        if (np.diff(key[order]) == 0).any():
            ids = matches["match_id"].astype(str).factorize(sort=True)[0]
            order = np.lexsort((ids, day.view(np.int64), key))
        for rows in np.split(order, np.flatnonzero(np.diff(group[order])) + 1):
            codes = sides[:, rows]
            present = np.bincount(codes.ravel()) > 0
            home, away = np.ascontiguousarray((np.cumsum(present, dtype=np.int64) - 1)[codes])
            season = int(years[year[rows[0]]])
            yield cls(
                league=leagues[league[rows[0]]],
                season=None if season < 0 else season,
                teams=names[np.flatnonzero(present)].tolist(),
                rows=rows,
                home=home,
                away=away,
                day=day[rows],
            )

    @property
    def label(self) -> str:
        """The league and season as people write them."""
        return league_season(self.league, self.season)

    def total(self, at_home: NDArray[Any], away: NDArray[Any]) -> Floats:
        """Add up, for each team, what its matches give the home side and the away side."""
        size = len(self.teams)
        home_part = np.bincount(self.home, at_home, size)
        return np.add(home_part, np.bincount(self.away, away, size), dtype=np.float64)


def select(
    campaigns: list[Campaign], league: str | None, season: int | str | None
) -> list[Campaign]:
    """Return the campaigns of one league or season, or say what there is instead."""
    name = None if league is None else league_name(league)
    year = None if season is None else season_year(season)
    found = [c for c in campaigns if name in (None, c.league) and year in (None, c.season)]
    if not found:
        asked = " ".join(str(part) for part in (name, season) if part is not None)
        raise InputError(f"the table has no matches of {asked}; it holds {labels(campaigns)}")
    return found


def labels(campaigns: list[Campaign]) -> str:
    """Name some campaigns, for a message."""
    more = f" and {len(campaigns) - 5} more" if len(campaigns) > 5 else ""
    return ", ".join(campaign.label for campaign in campaigns[:5]) + more


def pair(matches: pd.DataFrame, name: str) -> Floats:
    """Return ``home_<name>`` and ``away_<name>`` side by side, both NaN unless both are known."""
    values = np.full((len(matches), 2), np.nan)
    for side, column in enumerate((f"home_{name}", f"away_{name}")):
        if column in matches:
            values[:, side] = as_floats(column, matches[column].to_numpy())
    values[np.isnan(values[:, 0] + values[:, 1])] = np.nan
    return values


def known(values: Floats) -> Mask:
    """Return which rows of a `pair` are known."""
    return ~np.isnan(values[:, 0])


def neutral_venues(matches: pd.DataFrame) -> Mask:
    """Return which matches have no home side."""
    if "neutral" not in matches:
        return np.zeros(len(matches), bool)
    return matches["neutral"].to_numpy(bool)


def calendar_days(matches: pd.DataFrame) -> NDArray[np.datetime64]:
    """Return the day of each match."""
    return matches["date"].to_numpy("datetime64[s]").astype("datetime64[D]")


def before(campaign: Campaign, day: np.datetime64 | None) -> Mask:
    """Return which matches fall before `day`: all of them, for None."""
    if day is None:
        return np.ones(len(campaign.rows), bool)
    return campaign.day < day


def require_dates(matches: pd.DataFrame, played: Mask) -> None:
    """Refuse a table that cannot be cut at a day."""
    undated = played & matches["date"].isna().to_numpy()
    if undated.any():
        row = matches.index[undated.argmax().item()]
        raise InputError(f"row {row} has no date; as_of needs the day of every played match")
