"""A timeline of matches as the rating kernels take it."""

from typing import NamedTuple, Self

import numpy as np

from xgkit._arguments import Floats, Integers, Mask
from xgkit.competitions.formats import DOUBLE_ROUND_ROBIN
from xgkit.competitions.leagues import find_league
from xgkit.errors import InputError
from xgkit.tables.league_season import LeagueSeason
from xgkit.tables.matches import Matches


class RatingInputs(NamedTuple):
    """The columns of `Matches`, with days counted from 1970.

    Attributes
    ----------
    lower_division
        Whether each match's league has another above it, so that a newcomer may be a strong team.
    market_rates
        The two goal rates that each match's odds imply, for a model that learns from them.
    meetings
        How often each pair of teams meets in a season, which tells how much of one is left.
    """

    day: Integers
    season: Integers
    league: Integers
    home: Integers
    away: Integers
    neutral: Mask
    lower_division: Mask
    home_goals: Floats
    away_goals: Floats
    home_xg: Floats
    away_xg: Floats
    market_rates: Floats | None
    meetings: int

    @classmethod
    def of(cls, timeline: Matches, market_rates: Floats | None = None) -> Self:
        """Return the inputs of every match."""
        lower = np.array([*map(_is_lower_division, timeline.league_names)], np.bool_)
        return cls(
            day=timeline.day.view(np.int64),
            season=timeline.season,
            league=timeline.league,
            home=timeline.home,
            away=timeline.away,
            neutral=timeline.is_neutral,
            lower_division=lower[timeline.league],
            home_goals=timeline.home_goals,
            away_goals=timeline.away_goals,
            home_xg=timeline.home_xg,
            away_xg=timeline.away_xg,
            market_rates=market_rates,
            meetings=DOUBLE_ROUND_ROBIN.meetings,
        )

    def take(self, chosen: Mask) -> "RatingInputs":
        """Return some of the matches."""
        if chosen.all():
            return self
        rows = np.flatnonzero(chosen)
        return RatingInputs._make(
            each[rows] if isinstance(each, np.ndarray) else each for each in self
        )

    def up_to(self, moment: "Moment") -> "RatingInputs":
        """Return the matches of the moment's league from before its day."""
        return self.take((self.league == moment.league) & (self.day < moment.day))


class Moment(NamedTuple):
    """A morning on which ratings are wanted, and the teams then in the league."""

    league: int
    season: int
    day: int
    teams: list[int]
    lower_division: bool

    @classmethod
    def of(cls, season: LeagueSeason, day: np.datetime64) -> Self:
        """Return a day of a season."""
        matches, first = season.matches, season.rows[0]
        return cls(
            league=int(matches.league[first]),
            season=int(matches.season[first]),
            day=int(day.astype(np.int64)),
            teams=season.team_numbers.tolist(),
            lower_division=_is_lower_division(season.league),
        )


def after_last_results(timeline: Matches) -> list[Moment]:
    """Return the day after each league's last result, and refuse a table with none."""
    if not timeline.played.any():
        raise InputError("no match has a score, so there is nothing to learn from; add results")
    moments = []
    for league in np.flatnonzero(np.bincount(timeline.league[timeline.played])).tolist():
        ours = timeline.league == league
        last = np.flatnonzero(ours & timeline.played)[-1]
        season, day = int(timeline.season[last]), int(timeline.day[last].astype(np.int64)) + 1
        current = ours & (timeline.season == season)
        teams = np.flatnonzero(
            np.bincount(np.append(timeline.home[current], timeline.away[current]))
        )
        lower = _is_lower_division(timeline.league_names[league])
        moments.append(Moment(league, season, day, teams.tolist(), lower))
    return moments


def _is_lower_division(league: str) -> bool:
    known = find_league(league)
    return known is not None and known.is_lower_division
