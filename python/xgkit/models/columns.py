"""A history as the rating kernels take it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers
from xgkit.errors import InputError
from xgkit.leagues import find_league
from xgkit.models.history import History

_LOWER_DIVISIONS = {"E1", "E2", "E3", "EC", "SC1", "SC2", "SC3", "D2", "I2", "SP2", "F2"}
# Where no season is given, one starts after a break this long, once the last has run its course.
_BREAK_DAYS, _SEASON_DAYS = 30, 300


class Columns(NamedTuple):
    """Matches in a history's order. `odds` is the two goal rates that each one's odds imply."""

    day: Integers
    season: Integers
    league: Integers
    home: Integers
    away: Integers
    neutral: NDArray[np.bool_]
    lower_division: NDArray[np.bool_]
    home_goals: Floats
    away_goals: Floats
    home_xg: Floats
    away_xg: Floats
    odds: Floats | None = None

    @classmethod
    def of(cls, history: History) -> Self:
        """Return the columns of every match, without odds."""

        def build() -> Self:
            lower = np.array([is_lower_division(name) for name in history.league_names], bool)
            return cls(
                history.day,
                _seasons(history),
                history.league,
                history.home,
                history.away,
                history.column("neutral") == 1,
                lower[history.league],
                history.column("home_goals"),
                history.column("away_goals"),
                history.column("home_xg"),
                history.column("away_xg"),
            )

        return history.keep("rating columns", build)

    @property
    def played(self) -> NDArray[np.bool_]:
        """Whether each match has a score."""
        return ~(np.isnan(self.home_goals) | np.isnan(self.away_goals))

    def where(self, chosen: NDArray[np.bool_]) -> Self:
        """Return the chosen matches."""
        if chosen.all():
            return self
        rows = np.flatnonzero(chosen)
        return self._make(None if column is None else column[rows] for column in self)


class Moment(NamedTuple):
    """When ratings are wanted, and for which of a league's teams."""

    day: int
    season: int
    teams: list[int]
    lower_division: bool


def is_lower_division(league: str) -> bool:
    """Return whether a league is known to have another above it."""
    known = find_league(league)
    return known is not None and known.division in _LOWER_DIVISIONS


def before(
    history: History, columns: Columns, league: str, season: int, teams: Sequence[str], day: int
) -> tuple[Columns, Moment]:
    """Return a league's matches before `day`, and that moment. Unknown teams get new codes."""
    code = history.league_names.index(league) if league in history.league_names else -1
    codes = {
        history.team_names[team]: int(team) for team in np.flatnonzero(history.team_league == code)
    }
    unseen = len(history.team_names)
    asked = [codes.get(team, unseen + place) for place, team in enumerate(teams)]
    ours = columns.league == code
    if season < 0 and (later := ours & (columns.day >= day)).any():
        season = columns.season[later.argmax()]
    moment = Moment(int(day), int(season), asked, is_lower_division(league))
    return columns.where(ours & (columns.day < day)), moment


def after_results(columns: Columns, league: int) -> tuple[Columns, Moment]:
    """Return a league's matches to its last result, and the next day with that season's teams."""
    ours = columns.league == league
    last = np.flatnonzero(ours & columns.played)[-1]
    day, season = int(columns.day[last]) + 1, int(columns.season[last])
    current = ours & (columns.season == season)
    teams = np.flatnonzero(np.bincount(np.append(columns.home[current], columns.away[current])))
    moment = Moment(day, season, teams.tolist(), bool(columns.lower_division[last]))
    return columns.where(ours & (columns.day < day)), moment


def leagues_with_results(columns: Columns) -> list[int]:
    """Return the leagues in which something has been played, and refuse a table with none."""
    leagues: list[int] = np.flatnonzero(np.bincount(columns.league[columns.played])).tolist()
    if not leagues:
        raise InputError("no match has a score, so there is nothing to learn from; add results")
    return leagues


def _seasons(history: History) -> Integers:
    """Return each match's season, told from the earlier dates where the table does not say."""
    unknown = history.season < 0
    if not unknown.any():
        return history.season
    seasons = history.season.copy()
    for league in np.unique(history.league[unknown]):
        rows = np.flatnonzero(history.league == league)
        days, firsts, places = np.unique(history.day[rows], return_index=True, return_inverse=True)
        told = _tell_seasons(days.tolist(), seasons[rows[firsts]].tolist())
        seasons[rows] = np.where(unknown[rows], np.array(told)[places], seasons[rows])
    return seasons


def _tell_seasons(days: list[int], given: list[int]) -> list[int]:
    season = given[0] if given[0] >= 0 else max(1970 + int(days[0] / 365.25), 0)
    start, first, seasons = days[0], True, []
    for last_day, day, known in zip([days[0], *days], days, given, strict=False):
        # The table may open in mid-season, so its first long break counts at any time.
        over = day - start >= _SEASON_DAYS or (first and day - last_day >= 2 * _BREAK_DAYS)
        if known > season or (known < 0 and over and day - last_day >= _BREAK_DAYS):
            season, start, first = max(known, season + 1), day, False
        seasons.append(season)
    return seasons
